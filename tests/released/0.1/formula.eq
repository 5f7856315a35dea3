# Every kind of cell but the integrator.
input a in [-1, 1]
input `Δ b` in [0.5, 2]
k = 0.75
product = a * `Δ b`
quotient = a / `Δ b`
root = sqrt(`Δ b`)
half = 0.5*a
grown = exp(half)
logged = log(`Δ b`)
bent = tanh(a)
pick = a < 0 ? half : bent
output y = 0.25*product + 0.25*quotient - 0.5*root + 0.125*k within 0.05
output z = 0.25*grown + 0.5*logged + 0.5*pick
