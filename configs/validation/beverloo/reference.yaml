title: Discharge against orifice size
source: |
  Beverloo, Leniger and van de Velde (1961), Chem. Eng. Sci. 15, 260: grains of size `d` leave a flat floor
  through an orifice `D` at `C ρ sqrt(g) (D - k d)^2.5`, with `ρ` the bulk density. Here 112,000 beads leave
  through orifices of 8 to 20 diameters. The figure is the slope of the logarithm of the rate against that
  of `D - k d`. Neither constant is fitted: `k` is the customary 1.5, and the plot's line has the customary `C` of 0.58.
  The pass is narrow and depends on `k`: the same rates give 2.77 with a `k` of 1, and 2.52 with 2.
tolerance: 0.15
exponent: 2.5
c: 0.58
k: 1.5
diameter: 0.004
gravity: 9.81
orifices: [8, 11, 15, 20]  # In diameters.
opens: 0.4
fit: [0.65, 1.2]
