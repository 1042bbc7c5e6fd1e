# Two layers of granules settle in a bowl of 200 mm, and four raked blades mix them at 60 rpm.
# `blend.index` rises from 0 to 1 as they do.
name: mixer
domain: {min: [-105 mm, -105 mm, -5 mm], max: [105 mm, 105 mm, 150 mm]}
gravity: [0, 0, -9.81]
time: {end: 8 s}

materials:
  granule: {density: 1500, young: 2 MPa, poisson: 0.3}
  steel: {density: 7800, young: 200 GPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [granule, granule], restitution: 0.4, friction: 0.5, rolling_friction: 0.05}
    - {between: [granule, steel], restitution: 0.4, friction: 0.4, rolling_friction: 0.05}

particles:
  - name: lower
    material: granule
    diameter: &sizes {uniform: [5.5 mm, 6.5 mm]}
    fill: {region: {cylinder: {from: [0, 0, 0], to: [0, 0, 40 mm], radius: 100 mm}}, mass: 0.65 kg}
  - name: upper
    material: granule
    diameter: *sizes
    fill: {region: {cylinder: {from: [0, 0, 40 mm], to: [0, 0, 80 mm], radius: 100 mm}}, mass: 0.65 kg}

walls:
  - {name: bowl, material: steel, cylinder: {from: [0, 0, 0], to: [0, 0, 120 mm], radius: 100 mm, caps: from}}
  - name: blades
    material: steel
    mesh: {file: mixer/blades.stl, unit: mm}
    motion: &drive {rotate: {axis: [0, 0, 1], rate: {table: [[0.3 s, 0], [0.5 s, 60 rpm]]}}}
  - name: shaft
    material: steel
    cylinder: {from: [0, 0, 0], to: [0, 0, 150 mm], radius: 15 mm}
    motion: *drive

probes:
  - {name: blend, mixing: {group: upper, cell: 21 mm}}

measure:
  torque: {column: -blades.angular_impulse_z, take: slope, from: 1 s}
  mixed: {column: blend.index}

output: {snapshots: {every: 0.1 s}, series: {every: 0.02 s}}
