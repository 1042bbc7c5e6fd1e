# A ring shear cell: a rough lid presses on the bed with 2 kPa, starts to turn, and then eases to
# 1 kPa. The shear stress over the normal stress is the bed's friction; lid.dz shows it dilate.
domain: {min: [-52 mm, -52 mm, -2 mm], max: [52 mm, 52 mm, 42 mm]}
gravity: [0, 0, -9.81]
time: {end: 1.5 s}

materials:
  grain: {density: 2500, young: 10 MPa, poisson: 0.3}
  rough: {density: 7800, young: 200 GPa, poisson: 0.3}
  smooth: {density: 7800, young: 200 GPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [grain, grain], restitution: 0.5, friction: 0.4}
    - {between: [grain, rough], restitution: 0.5, friction: 1, rolling_friction: 1}
    - {between: [grain, smooth], restitution: 0.5, friction: 0.02}

particles:
  - name: grains
    material: grain
    diameter: {uniform: [3 mm, 4 mm]}
    fill: {region: {cylinder: {from: [0, 0, 0], to: [0, 0, 30 mm], radius: 50 mm}}, count: 4500}

# A fill lands on both sides of a wall, so this takes out what falls into the middle.
sinks:
  - {name: middle, region: {cylinder: {from: [0, 0, 0], to: [0, 0, 40 mm], radius: 30 mm}}}

walls:
  - name: base
    material: rough
    disc: {center: [0, 0, 0], normal: [0, 0, 1], radius: 50 mm, hole: 30 mm}
  - name: inner
    material: smooth
    cylinder: {from: [0, 0, 0], to: [0, 0, 32 mm], radius: 30 mm}
  - name: outer
    material: smooth
    cylinder: {from: [0, 0, 0], to: [0, 0, 32 mm], radius: 50 mm}
    wear: archard
  - name: lid
    material: rough
    disc: {center: [0, 0, 31 mm], normal: [0, 0, 1], radius: 50 mm, hole: 30 mm}
    stress: true
    motion:
      - {rotate: {axis: [0, 0, 1], rate: 15 rpm}, from: 0.3 s}
      - servo:
          direction: [0, 0, -1]
          force: {table: [[0.9 s, 10 N], [0.95 s, 5 N]]}
          max_speed: 10 cm/s

measure:
  normal stress: {column: lid.impulse_z, take: slope, from: 1 s, per: 50.27 cm2, unit: kPa}
  # The ring's area times its mean radius of 40.8 mm.
  shear stress: {column: -lid.angular_impulse_z, take: slope, from: 1 s, per: 205.3 cm3, unit: kPa}

output: {snapshots: {every: 0.1 s}, series: {every: 0.01 s}}
