title: Restitution
source: |
  Test 3 of Chung and Ooi (2011): an alumina sphere of radius 2.5 mm hits a plane at 3.9 m/s. The
  rebound ratio must be the restitution that was typed. A contact lasts 700 steps or more.
tolerance: 0.005
restitutions: [0.1, 0.2, 0.4, 0.6, 0.8, 1]
