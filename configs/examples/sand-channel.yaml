# A current of water turns a bank of sand into a dune, and drives it along a rough floor. Grains roll
# up its back and leap from its crest: saltation.
name: sand-channel
domain: {min: [0, 0, 0], max: [180 mm, 6 mm, 24 mm], periodic: [y]}
gravity: [0, 0, -9.81]
time: {end: 2 s}
grid: {cell: 1.5 mm}

materials:
  quartz: {density: 2650, young: 0.3 MPa, poisson: 0.25}
contacts:
  pairs:
    - {between: [quartz, quartz], restitution: 0.6, friction: 0.5, rolling_friction: 0.05}

particles:
  - name: floor
    material: quartz
    diameter: 1 mm
    fixed: true
    lattice: {origin: [0.75 mm, 0.75 mm, 0.5 mm], spacing: 1.5 mm, counts: [120, 4, 1]}
  - name: sand
    material: quartz
    diameter: {uniform: [0.6 mm, 0.9 mm]}
    fill: {region: {box: {min: [20 mm, 0, 1 mm], max: [55 mm, 6 mm, 13 mm]}}, count: 5500}

walls:
  - {name: bottom, material: quartz, acts_on: grains, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}

fluid:
  density: 1000
  viscosity: 1 mPa s
  speed: 1 m/s
  turbulence: smagorinsky
  faces:
    x_min: {inlet: {velocity: [0.42 m/s, 0, 0], ramp: 0.5 s}}
    x_max: outlet
    z_max: slip  # Stands for the free surface.
coupling: {model: unresolved}

probes:
  - {name: sand, particles: {group: sand}}
  - {name: carried, flow: {point: [80 mm, 0, 0], normal: [1, 0, 0]}}

measure:
  carried: {column: carried.mass, take: last, unit: g}

output: {snapshots: {every: 0.1 s}, series: {every: 10 ms}}
