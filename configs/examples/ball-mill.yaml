# A slice of a batch ball mill at three quarters of its critical speed. The ore breaks by Tavares's model.
# Its parameters are of a plausible size, but are those of no real ore: measure yours.
name: ball-mill
domain: {min: [-0.21, 0, -0.21], max: [0.21, 0.12, 0.21], periodic: [y]}
gravity: [0, 0, -9.81]
time: {end: 3 s}

materials:
  # The true moduli say how two bodies share a blow. The lower ones allow a longer step.
  ore:
    density: 2700
    young: 200 MPa
    real_young: 50 GPa
    poisson: 0.3
    breakage: {e_inf: 10 J/kg, d0: 5 mm, phi: 1.2, sigma: 0.6, gamma: 5, a: 60%, b: 0.03, smallest: 4 mm}
  steel: {density: 7800, young: 800 MPa, real_young: 200 GPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [ore, ore], restitution: 0.3, friction: 0.6, rolling_friction: 0.1}
    - {between: [ore, steel], restitution: 0.3, friction: 0.5, rolling_friction: 0.1}
    - {between: [steel, steel], restitution: 0.6, friction: 0.3, rolling_friction: 0.01}

particles:
  - name: balls
    material: steel
    diameter: 36 mm
    fill: {region: &charge {cylinder: {from: [0, 0, 0], to: [0, 0.12, 0], radius: 0.175}}, count: 90}
  - name: ore
    material: ore
    diameter: {uniform: [10 mm, 14 mm]}
    fill: {region: *charge, mass: 1.5 kg}

walls:
  - name: shell
    material: steel
    mesh: {file: ball-mill/shell.stl, unit: mm}
    motion: {rotate: {origin: [0, 0, 0], axis: [0, 1, 0], rate: 50 rpm}}

probes:
  - {name: hits, collisions: {from: 0.5 s, energies: [1 uJ, 1 J], classes: 30}}

measure:
  power: {column: shell.work, take: slope, from: 1 s}
  fines: {column: fines_mass, take: slope, from: 1 s, unit: kg/h}

output: {snapshots: {every: 0.1 s}, series: {every: 0.02 s}}
