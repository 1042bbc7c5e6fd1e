# Water warms in a slit of 10 cells between two hot faces, at a Peclet number of 700 on its width.
name: hot-slit
domain: {min: [0, 0, 0], max: [1400 mm, 10 mm, 1 mm], periodic: [z]}
time: {end: 400 s}
grid: {cell: 1 mm}

fluid:
  density: 1000
  viscosity: 1 mPa s
  faces:
    x_min: {inlet: {velocity: [10 mm/s, 0, 0], profile: parabolic}}
    x_max: outlet
heat:
  conductivity: 0.6
  heat_capacity: 4180
  initial: 300
  faces: {y_min: {temperature: 350}, y_max: {temperature: 350}}

output: {snapshots: {every: 400 s}, series: none, checkpoints: none}
