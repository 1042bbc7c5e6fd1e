# A chute feeds a standpipe that a counterweighted flap holds shut. Whenever the grains outweigh it, it dumps them and swings back.
name: flap-gate
domain: {min: [-170 mm, -70 mm, -160 mm], max: [260 mm, 70 mm, 380 mm]}
gravity: [0, 0, -9.81]
time: {end: 8 s}

materials:
  grain: {density: 2500, young: 5 MPa, poisson: 0.3}
  steel: {density: 7800, young: 200 GPa, poisson: 0.3}
contacts:
  pairs:
    - {between: [grain, grain], restitution: 0.3, friction: 0.4, rolling_friction: 0.05}
    - {between: [grain, steel], restitution: 0.3, friction: 0.3, rolling_friction: 0.05}

particles:
  - name: ore
    material: grain
    diameter: {uniform: [4 mm, 6 mm]}
    velocity: [-0.3, 0, -0.2]
    stream: {region: {sphere: {center: [195 mm, 0, 325 mm], radius: 28 mm}}, mass_rate: 0.9 t/h}

walls:
  - {name: chute, material: steel, cylinder: {from: [225 mm, 0, 340 mm], to: [25 mm, 0, 215 mm], radius: 32 mm}}
  - {name: funnel, material: steel, cone: {from: [0, 0, 130 mm], to: [0, 0, 200 mm], radii: [40 mm, 68 mm]}}
  - {name: pipe, material: steel, cylinder: {from: [0, 0, 0.5 mm], to: [0, 0, 130 mm], radius: 40 mm}}
  - name: flap
    material: steel
    box: {min: [-55 mm, -55 mm, -2 mm], max: [55 mm, 55 mm, 0]}
    motion:
      free:    # the density is also that of the weight, which follows the flap
        density: 7800
        hinge: {origin: [-55 mm, 0, 0], axis: [0, 1, 0]}
        limits: [0, 70 deg]
        damping: 0.02 N m s
  - {name: weight, material: steel, box: {min: [-140 mm, -30 mm, -12 mm], max: [-100 mm, 30 mm, 10 mm]}, follows: flap}

sinks:
  - {name: out, region: {box: {min: [-170 mm, -70 mm, -160 mm], max: [260 mm, 70 mm, -140 mm]}}}
probes:
  - {name: plug, particles: {region: {inside: pipe}}}

measure:
  charge: {column: plug.mass, take: max, unit: g}
  opening: {column: flap.angle, take: max, unit: deg}
  

output: {snapshots: {every: 0.1 s}, series: {every: 0.01 s}}
