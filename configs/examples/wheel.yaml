# A wheel with grousers turns at a steady rate and sinks under its weight, while a carriage holds it to ever more slip.
name: wheel
domain: {min: [-150 mm, -80 mm, 0], max: [750 mm, 80 mm, 320 mm], periodic: [y]}
gravity: [0, 0, -9.81]

materials:
  soil: {density: 2650, young: 20 MPa, poisson: 0.3}
  steel: {density: 7800, young: 200 GPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [soil, soil], restitution: 0.2, friction: 0.6, rolling_friction: 0.3}
    - {between: [soil, steel], restitution: 0.2, friction: 0.6, rolling_friction: 0.3}

particles:
  - name: soil
    material: soil
    diameter: {uniform: [4 mm, 6 mm]}
    fill: {region: {box: {min: [-150 mm, -80 mm, 0], max: [750 mm, 80 mm, 85 mm]}}, fraction: 0.5}

walls:
  - {name: floor, material: steel, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}
  - {name: back, material: steel, plane: {point: [-150 mm, 0, 0], normal: [1, 0, 0]}}
  - {name: front, material: steel, plane: {point: [750 mm, 0, 0], normal: [-1, 0, 0]}}
  - name: wheel
    material: steel
    cylinder: {from: [0, -40 mm, 196 mm], to: [0, 40 mm, 196 mm], radius: 100 mm, caps: both}
    motion:
      - {rotate: {origin: [0, 0, 196 mm], axis: [0, 1, 0], rate: 2 rad/s}, from: 0.5 s}
      - {free: {mass: 4 kg, slide: {direction: [0, 0, 1]}}, from: 0.2 s}
      - translate: {velocity: [0, 0, 0]}
  - name: grousers
    material: steel
    box: {min: [-1.5 mm, -40 mm, 295 mm], max: [1.5 mm, 40 mm, 306 mm]}
    copies: {count: 20, origin: [0, 0, 196 mm], axis: [0, 1, 0]}
    follows: wheel

stages:    # the rim goes at 200 mm/s
  - {name: sink, duration: 0.5 s}
  - {name: slip-0, duration: 1 s, set: {walls.wheel.motion.2.translate.velocity: [200 mm/s, 0, 0]}}
  - {name: slip-20, duration: 1 s, set: {walls.wheel.motion.2.translate.velocity: [160 mm/s, 0, 0]}}
  - {name: slip-40, duration: 1 s, set: {walls.wheel.motion.2.translate.velocity: [120 mm/s, 0, 0]}}
  - {name: slip-60, duration: 1 s, set: {walls.wheel.motion.2.translate.velocity: [80 mm/s, 0, 0]}}

measure:    # the drawbar pull is the soil's push on the wheel
  pull-0: {stage: slip-0, column: &pull [wheel.impulse_x, grousers.impulse_x], take: slope, from: 0.8 s}
  pull-20: {stage: slip-20, column: *pull, take: slope, from: 1.8 s}
  pull-40: {stage: slip-40, column: *pull, take: slope, from: 2.8 s}
  pull-60: {stage: slip-60, column: *pull, take: slope, from: 3.8 s}

output: {snapshots: {every: 0.25 s}, series: {every: 0.01 s}}
