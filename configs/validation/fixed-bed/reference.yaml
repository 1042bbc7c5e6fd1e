title: Fixed bed, unresolved
source: |
  The pressure gradient inside a lattice of 1 mm spheres at a solid fraction of 0.524, against each
  drag law as its paper gives it: Beetstra et al. (2007), AIChE J. 53, 489; Gidaspow (1994); Di Felice
  (1994), Int. J. Multiphase Flow 20, 153. The default law, `standard`, is Ergun's (1952) here.
tolerance: 2%
diameter: 0.001
fluid_steps: 1500
between_probes: 0.018
fluids:
  air: {density: 1.2, viscosity: 1.8e-5}
  water: {density: 1000, viscosity: 1.0e-3}
runs:
  - {law: standard, fluid: air, speed: 0.03, cell: 0.002}
  - {law: standard, fluid: air, speed: 0.3, cell: 0.0015}
  - {law: standard, fluid: air, speed: 1, cell: 0.003}
  - {law: standard, fluid: air, speed: 3, cell: 0.002}
  - {law: standard, fluid: water, speed: 0.01, cell: 0.002}
  - {law: beetstra, fluid: air, speed: 1, cell: 0.002}
  - {law: gidaspow, fluid: air, speed: 1, cell: 0.002}
  - {law: di-felice, fluid: air, speed: 1, cell: 0.002}
