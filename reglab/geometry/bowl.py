from reglab.geometry.quadratic_loss import QuadraticLoss

Bowl = QuadraticLoss  # TRANSITIONAL
