# An aluminium sphere hits a rigid plane, without loss.
name: rigid-plane
domain: {min: [-0.2, -0.2, 0], max: [0.2, 0.2, 0.3]}
time: {step: 2e-7, end: 800 us}

materials:
  aluminium: {density: 2699, young: 70 GPa, poisson: 0.3}
  rigid: {density: 2699, young: 1e16, poisson: 0.3}
contacts:
  pairs:
    - {between: [aluminium, aluminium], restitution: 1, friction: 0}
    - {between: [aluminium, rigid], restitution: 1, friction: 0}

particles:
  - {name: sphere, material: aluminium, diameter: 0.2, velocity: [0, 0, -0.2], list: [{position: [0, 0, 100.002 mm]}]}

walls:
  - {name: plane, material: rigid, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}

output: {snapshots: none, series: {every_steps: 1}}
