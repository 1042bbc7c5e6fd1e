title: Momentum and heat in a periodic box, resolved
source: |
  Two hot spheres with a density ratio of 1.1 are thrown into oil. The figures are the greatest change of the
  totals of grains and fluid, over what passed between them.
tolerance: 1.0e-5
heat_capacity: 1700
fluids:
  oil: {}
