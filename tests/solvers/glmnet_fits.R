# Prints glmnet_fits.csv. Its argument is the folder sklearn/datasets/data of scikit-learn:
#   Rscript tests/solvers/glmnet_fits.R FOLDER > tests/solvers/glmnet_fits.csv
suppressMessages(library(glmnet))
glmnet.control(fdev = 0, devmax = 1)
shipped <- function(name, ...) as.matrix(read.table(file.path(commandArgs(TRUE)[1], name), ...))

cancer <- shipped("breast_cancer.csv", sep = ",", skip = 1)
# Whole-number arithmetic, so that test_reference.py gets exactly the same table.
wide <- matrix((1:1000)^3 %% 1009 / 1009, 25, byrow = TRUE)
signal <- drop(wide[, 1:4] %*% c(3, -2, 2, -3)) + (1:25)^2 %% 7 / 7
sets <- list(
  diabetes = list(shipped("diabetes_data_raw.csv.gz"), drop(shipped("diabetes_target.csv.gz")),
                  "squared", c(10000, 1000, 100, 10)),
  cancer = list(cancer[, 1:30], cancer[, 31], "logistic", c(100, 30, 5, 1)),
  wide = list(wide, signal, "squared", c(20, 5, 1)),
  wide_classes = list(wide, as.numeric(signal > 0.3), "logistic", c(6, 2, 0.5))
)

cat("# From glmnet", format(packageVersion("glmnet")), "by glmnet_fits.R.",
    "Columns: data, loss, mix, lam, intercept, coefficients.\n")
for (name in names(sets)) for (mix in c(0, 0.3, 1)) for (lam in sets[[name]][[4]]) {
  x <- sets[[name]][[1]]
  y <- sets[[name]][[2]]
  loss <- sets[[name]][[3]]
  # The conversion in docs/mathematics.md.
  a <- lam * (2 - mix) / (2 * length(y))
  r <- mix / (2 - mix)
  k <- if (loss == "squared") r + (1 - r) * sqrt(mean((y - mean(y))^2)) else 1
  fit <- glmnet(x, y, if (loss == "squared") "gaussian" else "binomial", alpha = r / k,
                lambda = a * k * 2^(10:0), thresh = 1e-22, maxit = 1e8)
  cat(name, loss, mix, lam, sprintf("%.9g", coef(fit)[, 11]), sep = ",")
  cat("\n")
}
