# A screw of 150 mm in a U trough carries 2.5 t/h of pellets. It starts empty, and is steady after 3 s.
name: screw
domain: {min: [-5 mm, -90 mm, -160 mm], max: [720 mm, 90 mm, 150 mm]}
gravity: [0, 0, -9.81]
time: {end: 5 s}

materials:
  pellet: {density: 1200, young: 5 MPa, poisson: 0.3}
  steel: {density: 7800, young: 200 GPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [pellet, pellet], restitution: 0.4, friction: 0.5, rolling_friction: 0.1}
    - {between: [pellet, steel], restitution: 0.4, friction: 0.3, rolling_friction: 0.1}

particles:
  - name: pellets
    material: pellet
    diameter: {uniform: [7 mm, 9 mm]}
    velocity: [0, 0, -0.5]
    stream: {region: {box: {min: [20 mm, -55 mm, 95 mm], max: [130 mm, 55 mm, 150 mm]}}, mass_rate: 2.5 t/h}

walls:
  - {name: trough, material: steel, mesh: {file: screw/trough.stl, unit: mm}}
  - name: flight
    material: steel
    mesh: {file: screw/flight.stl, unit: mm}
    motion: &drive {rotate: {axis: [-1, 0, 0], rate: 100 rpm}}
  - name: shaft
    material: steel
    cylinder: {from: [0, 0, 0], to: [720 mm, 0, 0], radius: 20 mm}
    motion: *drive

sinks:
  - {name: outlet, region: {box: {min: [580 mm, -90 mm, -160 mm], max: [720 mm, 90 mm, -140 mm]}}}

# Two pitches in the middle: `carried.vx` against the 0.25 m/s at which the flight advances.
probes:
  - {name: carried, particles: {region: {box: {min: [200 mm, -90 mm, -90 mm], max: [500 mm, 90 mm, 100 mm]}}}}

measure:
  throughput: {column: outlet.mass, take: slope, from: 3 s, unit: t/h}
  power: {column: [flight.work, shaft.work], take: slope, from: 3 s}
  speed: {column: carried.vx, take: mean, from: 3 s}

output: {snapshots: {every: 0.1 s}, series: {every: 0.02 s}}
