# The uniaxial test of a solid that cakes. A lid presses a sample in a smooth mould, and lets go.
# The mould is taken away, and the lid crushes the sample. Its section is 10 cm2, so 1 N is 1 kPa.
# uniaxial-calibration.yaml has found the plasticity and the surface energy.
name: uniaxial
domain: {min: [-0.06, -0.06, -0.005], max: [0.06, 0.06, 0.075]}
gravity: [0, 0, -9.81]

materials:
  fines: {density: 2650, young: 20 MPa, poisson: 0.25}
  steel: {density: 7800, young: 200 GPa, poisson: 0.3}
  lining: {density: 7800, young: 200 GPa, poisson: 0.3}
contacts:
  model: elasto-plastic   # for the walls too, as a case with one model is faster
  pairs:
    - {between: [fines, fines], restitution: 0.5, friction: 0.5,
       plasticity: 0.75, surface_energy: 246 J/m2, tensile_exponent: 10}
    - {between: [fines, steel], restitution: 0.5, friction: 0.3, plasticity: 0}
    - {between: [fines, lining], restitution: 0.5, friction: 0, plasticity: 0}

particles:
  - name: sample
    material: fines
    diameter: {uniform: [5.2 mm, 6.4 mm]}
    fill: {region: {cylinder: {from: [0, 0, 0], to: [0, 0, 0.07], radius: 17.84 mm}}, count: 300}

walls:
  - {name: base, material: steel, plane: {point: [0, 0, 0], normal: [0, 0, 1]}}
  - {name: mould, material: lining, cylinder: {from: [0, 0, 0], to: [0, 0, 0.075], radius: 17.84 mm}}
  - name: lid
    material: steel
    plane: {point: [0, 0, 0.07], normal: [0, 0, -1]}
    motion: &rest {servo: {direction: [0, 0, -1], force: 0.5 N, max_speed: 0.5 m/s}}

stages:
  - {name: fill, duration: 0.05 s}
  - name: press
    duration: 0.2 s
    stop_when: {column: lid.fz, above: 40 N}
    set: {walls.lid.motion: {translate: {velocity: [0, 0, -0.1 m/s]}}}
  - {name: release, duration: 0.03 s, set: {walls.lid.motion: *rest}}
  - {name: strip, duration: 0.02 s, set: {walls.mould: null}}
  - name: crush
    duration: 0.12 s
    set: {walls.lid.motion: {translate: {velocity: [0, 0, -30 mm/s]}}}

measure:
  consolidation: {stage: press, column: lid.fz, take: max, per: 10 cm2, unit: kPa}
  strength: {stage: crush, column: lid.fz, take: max, per: 10 cm2, unit: kPa}

output: {snapshots: {every: 20 ms}, series: {every: 0.5 ms}}
