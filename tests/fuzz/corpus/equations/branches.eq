input a in [-2, 1]
output y = a < 0.25 ? -1 : max(abs(a), 0.5)
output z = sum(a, 2*a)
