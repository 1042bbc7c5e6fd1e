# A current of water rolls sand along a rough floor, and makes it hop: saltation.
# `sand.vx` times `sand.mass`, over the channel's length, is the rate at which it is carried.
name: sand-channel
domain: {min: [0, 0, 0], max: [120 mm, 12 mm, 24 mm], periodic: [x, y]}
gravity: [0, 0, -9.81]
time: {end: 4 s}
grid: {cell: 1.5 mm}

materials:
  quartz: {density: 2650, young: 1 MPa, poisson: 0.25}
contacts:
  pairs:
    - {between: [quartz, quartz], restitution: 0.6, friction: 0.5, rolling_friction: 0.05}

particles:
  - name: floor
    material: quartz
    diameter: 1 mm
    fixed: true
    lattice: {origin: [0.6 mm, 0.6 mm, 0.5 mm], spacing: 1.2 mm, counts: [100, 10, 1]}
  - name: sand
    material: quartz
    diameter: {uniform: [0.6 mm, 0.9 mm]}
    fill: {region: {box: {min: [0, 0, 1 mm], max: [120 mm, 12 mm, 8 mm]}}, count: 14000}

walls:
  - {name: bottom, material: quartz, acts_on: grains, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}

fluid:
  density: 1000
  viscosity: 1 mPa s
  speed: 1 m/s
  turbulence: smagorinsky
  acceleration: [0.2, 0, 0]  # A slope of 2%.
  initial: {velocity: [0.4, 0, 0]}
  faces:
    z_max: slip  # Stands for the free surface.
coupling: {model: unresolved}

probes:
  - {name: sand, particles: {group: sand}}
  - {name: profile, line: {from: [60 mm, 6 mm, 0], to: [60 mm, 6 mm, 24 mm]}}

output: {snapshots: {every: 0.1 s}, series: {every: 10 ms}}
