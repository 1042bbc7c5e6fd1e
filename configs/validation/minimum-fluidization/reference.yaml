title: Minimum fluidization
source: |
  The same bed, with the air raised in stages of 0.3 s and lowered again. Minimum fluidization is where
  a parabola through the packed stages of the falling branch reaches the bed's weight. Ergun (1952) is
  taken at the solid fraction of the fastest of those stages, which follows from the height of the
  bed's centre: the soft bed swells as the air takes its weight.
tolerance: 15%
speeds: [0.08, 0.16, 0.22, 0.27, 0.32, 0.38, 0.46, 0.56]
stage: 0.3
diameter: 0.0012
area: 0.00044
grain_density: 1000
fluid: {density: 1.2, viscosity: 1.8e-5}
