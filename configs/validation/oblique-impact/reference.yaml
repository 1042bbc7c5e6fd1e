title: Oblique impact
source: |
  Test 4 of Chung and Ooi (2011): an alumina sphere of radius 2.5 mm hits a plate at 3.9 m/s. The figure
  is the tangential speed of its centre after, over that before. A contact that slides throughout gives
  `1 - µ (1 + e) / tan(angle)`. The experiment is that of Kharaz, Gorham and Salman (2001), Powder
  Technol. 120, 281, as tabulated in the MFiX test DEM05.
speed: 3.9
restitution: 0.98
friction: 0.092
sliding_tolerance: 0.01
sliding_angles: [35, 45, 55, 65, 75]
measured_tolerance: 0.08
# By the angle from the normal, in degrees.
measured: {2.03: 0.794, 3.93: 0.745, 9.63: 0.673, 20.08: 0.596, 30.22: 0.688, 39.3: 0.772, 49.55: 0.847, 59.84: 0.902}
