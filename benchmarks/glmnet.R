# Times glmnet on the problem that benchmarks/solvers.py has written to the folder given.
# times.txt gets the seconds of a path and of cross-validation, at each threshold in turn.
suppressMessages(library(glmnet))
setwd(commandArgs(TRUE)[1])
glmnet.control(fdev = 0, devmax = 1)  # Otherwise it may stop before the end of the path.

data <- as.matrix(read.table("data.txt"))
folds <- data[, 1]
y <- data[, 2]
x <- data[, -(1:2)]
lambda <- scan("lambda.txt", quiet = TRUE)
model <- read.table("model.txt", col.names = c("family", "alpha"))

# The least CPU time of a few runs. Quick calls are repeated, since the clock ticks in milliseconds.
seconds <- function(work) {
  timed <- function(times) {
    sum(system.time(for (i in seq_len(times)) work(), gcFirst = FALSE)[1:2]) / times
  }
  first <- timed(1)
  if (first > 0.5) return(first)
  min(first + 0.001, timed(ceiling(0.05 / (first + 0.001))))
}

times <- c()
for (thresh in c(1e-14, 1e-7)) {
  settings <- list(x, y, family = model$family, alpha = model$alpha, lambda = lambda,
                   thresh = thresh)
  times <- c(times, seconds(function() fit <<- suppressWarnings(do.call(glmnet, settings))))
  write.table(t(as.matrix(coef(fit))), sprintf("thetas_%g.txt", thresh),
              row.names = FALSE, col.names = FALSE)
  times <- c(times, seconds(function() {
    suppressWarnings(do.call(cv.glmnet, c(settings, list(foldid = folds))))
  }))
}
write(times, "times.txt")
