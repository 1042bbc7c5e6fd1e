# A sphere is launched without spin along a plane. It slides for 0.1 s, and then rolls.
name: slide-to-roll
domain: {min: [0, -20 mm, 0], max: [400 mm, 20 mm, 20 mm]}
gravity: [0, 0, -9.81]
time: {end: 0.2 s}

materials:
  bead: {density: 2500, young: 1 GPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [bead, bead], restitution: 0.5, friction: 0.3}

particles:
  - {name: sphere, material: bead, diameter: 10 mm, velocity: [1, 0, 0], list: [{position: [10 mm, 0, 5 mm]}]}

walls:
  - {name: floor, material: bead, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}

probes:
  - {name: sphere, particles: {}}

output: {snapshots: none, series: {every: 0.01 s}}
