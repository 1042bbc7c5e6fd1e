# A step adds 1e-8 of the speed, which a plain single-precision sum would lose.
name: free-fall
domain: {min: [-20 mm, -20 mm, -120 mm], max: [20 mm, 20 mm, 20 mm]}
gravity: [0, 0, -9.81]
time: {step: 1e-8, end: 10 ms}

materials:
  bead: {density: 2500, young: 1 GPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [bead, bead], restitution: 0.5, friction: 0.3}

particles:
  - {name: sphere, material: bead, diameter: 10 mm, velocity: [0, 0, -10], list: [{position: [0, 0, 0]}]}

probes:
  - {name: sphere, particles: {}}

output: {snapshots: none, series: {every: 1 ms}}
