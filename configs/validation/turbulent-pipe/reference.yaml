title: Turbulent pipe
source: |
  The friction factor against Colebrook (1939), and the Nusselt number against Gnielinski (1976) with
  that friction factor, each at the Reynolds number that the flow reaches. Both come from the balance
  of momentum and heat over the last fifth of 100 diameters. Roughness is over the diameter.
tolerance: 15%
of_heat: 25%
diameter: 0.05
fluid: {density: 1000, viscosity: 1.0e-3, heat_capacity: 4180}
diameters_run: 100
runs:
  - {reynolds: 1.0e+5, cells: 12, roughness: 0, prandtl: 7}
  - {reynolds: 1.0e+4, cells: 12, roughness: 0, prandtl: 0.7}
  - {reynolds: 1.0e+6, cells: 12, roughness: 0, prandtl: 0.7}
  - {reynolds: 1.0e+4, cells: 23, roughness: 0, prandtl: 7}
  - {reynolds: 1.0e+5, cells: 23, roughness: 0, prandtl: 0.7}
  - {reynolds: 1.0e+4, cells: 40, roughness: 0, prandtl: 0.7}
  - {reynolds: 1.0e+6, cells: 40, roughness: 0, prandtl: 7}
  - {reynolds: 1.0e+4, cells: 16, roughness: 0.01, prandtl: 7}
  - {reynolds: 1.0e+5, cells: 12, roughness: 0.02, prandtl: 0.7}
  - {reynolds: 1.0e+6, cells: 40, roughness: 0.001, prandtl: 0.7}
