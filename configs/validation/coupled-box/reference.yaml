title: Momentum and heat in a periodic box, unresolved
source: |
  Hot grains are thrown into water, and into air at 20 bar. The figures are the greatest change of the
  totals of grains and fluid, over what passed between them.
tolerance: 1.0e-5
heat_capacity: 800
fluids:
  water: {}
  gas:
    fluid: {density: 24, viscosity: 1.8e-5, speed: 0.3}
    heat: {conductivity: 0.026, heat_capacity: 1005, initial: 20 degC}
