# Two equal spheres meet head on, without loss.
name: two-spheres
domain: {min: [-50 mm, -20 mm, -20 mm], max: [50 mm, 20 mm, 20 mm]}
time: {step: 1e-8, end: 60 us}

materials:
  glass: {density: 2800, young: 48 GPa, poisson: 0.2}
  limestone: {density: 2500, young: 20 GPa, poisson: 0.25}
contacts:
  pairs:
    - {between: [glass, glass], restitution: 1, friction: 0.35}
    - {between: [limestone, limestone], restitution: 1, friction: 0.35}

particles:
  - {name: left, material: glass, diameter: 20 mm, velocity: [10, 0, 0], list: [{position: [-10.01 mm, 0, 0]}]}
  - {name: right, material: glass, diameter: 20 mm, velocity: [-10, 0, 0], list: [{position: [10.01 mm, 0, 0]}]}

probes:
  - {name: right, particles: {group: right}}

output: {snapshots: none, series: {every_steps: 1}}
