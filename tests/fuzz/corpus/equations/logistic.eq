x' = 2*x - 1*x*x, x(0) = 0.1
output x
run 1
