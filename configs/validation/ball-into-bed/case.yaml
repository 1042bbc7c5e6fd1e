# Glass beads settle in a jar, and a ball drops into them. scripts/validate sets its density and its speed.
name: ball-into-bed
domain: {min: [-80 mm, -80 mm, -10 mm], max: [80 mm, 80 mm, 110 mm]}
gravity: [0, 0, -9.81]
time: {end: 0.6 s}

materials:
  glass: {density: 2500, young: 100 MPa, poisson: 0.25}
contacts:
  pairs:
    - {between: [glass, glass], restitution: 0.8, friction: 0.3, rolling_friction: 0.05}

particles:
  - name: beads
    material: glass
    diameter: {uniform: [1.8 mm, 2.2 mm]}
    fill: {region: {cylinder: {from: [0, 0, 0], to: [0, 0, 72 mm], radius: 75 mm}}, fraction: 0.5}

walls:
  - {name: floor, material: glass, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}
  - {name: rim, material: glass, cylinder: {from: [0, 0, 0], to: [0, 0, 6 mm], radius: 75 mm}}
  - {name: jar, material: glass, cylinder: {from: [0, 0, 6 mm], to: [0, 0, 110 mm], radius: 75 mm}}
  - name: ball
    material: glass
    mesh: {file: ball.stl, unit: mm, translate: [0, 0, 86 mm]}
    motion: {free: {density: 2200}, from: 0.35 s}

probes:
  - {name: bed, particles: {}}
  - {name: middle, bulk: {region: {cylinder: {from: [0, 0, 10 mm], to: [0, 0, 45 mm], radius: 60 mm}}}}
  - {name: heap, repose: {}}

output: {snapshots: none, checkpoints: none, series: {every: 0.01 s}}
