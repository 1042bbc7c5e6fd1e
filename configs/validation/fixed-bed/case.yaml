# Air flows through a cubic lattice of fixed spheres, at a solid fraction of pi / 6.
# scripts/validate varies the drag law, the speed, the fluid and the cell.
name: fixed-bed
domain: {min: [0, 0, 0], max: [6 mm, 6 mm, 54 mm], periodic: [x, y]}
time: {steps: 1500}
grid: {cell: 2 mm}

materials:
  bead: {density: 2500, young: 1e4, poisson: 0.3}
contacts:
  pairs:
    - {between: [bead, bead], restitution: 0.5, friction: 0.3}

particles:
  - name: bed
    material: bead
    diameter: 1 mm
    fixed: true
    lattice: {origin: [0.5 mm, 0.5 mm, 0.5 mm], spacing: 1 mm, counts: [6, 6, 36]}

fluid:
  density: 1.2
  viscosity: 1.8e-5
  speed: 3
  faces:
    z_min: {inlet: {velocity: [0, 0, 1]}}
    z_max: outlet
coupling: {model: unresolved, substeps: 1}

probes:
  - {name: low, point: [3 mm, 3 mm, 9 mm]}
  - {name: high, point: [3 mm, 3 mm, 27 mm]}

output: {snapshots: none, checkpoints: none, series: {every_steps: 500}}
