# A current 12 mm deep drives sand of 1 mm over a flat bed. scripts/validate varies the slope.
name: bed-load
domain: {min: [0, 0, 0], max: [18 mm, 9 mm, 18 mm], periodic: [x, y]}
gravity: [0, 0, -9.81]
time: {end: 5 s}
grid: {cell: 1.5 mm}

materials:
  quartz: {density: 2650, young: 1 MPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [quartz, quartz], restitution: 0.6, friction: 0.5}

particles:
  - name: floor
    material: quartz
    diameter: 1 mm
    fixed: true
    lattice: {origin: [0.75 mm, 0.75 mm, 0.5 mm], spacing: 1.5 mm, counts: [12, 6, 1]}
  - name: sand
    material: quartz
    diameter: 1 mm
    fill: {region: {box: {min: [0, 0, 1 mm], max: [18 mm, 9 mm, 10 mm]}}, count: 1040}
walls:
  - {name: bottom, material: quartz, acts_on: grains, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}

fluid:
  density: 1000
  viscosity: 1 mPa s
  speed: 1.6
  turbulence: smagorinsky
  acceleration: [0.5, 0, 0]
  initial: {velocity: [0.5, 0, 0]}
  faces: {z_max: slip}
coupling: {model: unresolved}

probes:
  - {name: sand, particles: {group: sand}}

output: {snapshots: none, checkpoints: none, series: {every: 20 ms}}
