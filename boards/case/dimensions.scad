// Every size of the case, in millimetres. Clones differ: measure your parts and edit these.
// The paper template and the simulator's window read this file too, so keep to plain values.
// Places on the face are [x, y] from its front left corner, along the slope.

face_size = [130, 128];
slope_degrees = 15;
front_height = 46;
face_thickness = 3;
wall = 2.4;
base_thickness = 2.4;
corner_radius = 6;
clearance = 0.3;
engraving = 0.6;

// Buttons. Each is [hole, bezel, widest part behind the face, depth behind the face].
go_button = [24.5, 60, 34, 48];
count_button = [16.2, 19, 22, 24];
back_button = [12.2, 14, 17, 20];
go_at = [65, 38];
plus_at = [112, 38];
minus_at = [18, 38];
back_at = [16, 96];

// Panels. Each is [name, circuit board, screw pitch, glass, glass thickness, lit area, lit area's offset].
panels = [
  ["0.96", [27.3, 27.8], [23.3, 23.8], [26.7, 19.3], 1.8, [21.7, 10.9], 2],
  ["1.3", [35.4, 33.5], [30.4, 28.5], [34.5, 23], 1.8, [29.4, 14.7], 2],
  ["2.42", [72, 43], [68, 39], [62, 39], 3.5, [55, 27.5], 2]
];
panel_at = [65, 94];
panel_depth = 22;  // with plugs on its pins
panel_screw = 1.7;  // pilot hole for M2
window_margin = 1;

buzzer_at = [114, 96];
buzzer_size = [12, 9.5];  // diameter, height
sound_hole = 2;
sound_hole_ring = 3.6;

// The DevKit lies upside down on the base, with its USB socket at the right wall.
board_size = [55, 28.5, 26];  // the height includes plugs on its pins
board_from_front = 88;
usb_opening = [13, 9];

// A flat LiPo cell lies on the base, inside a fence. This is a 503450 of about 1000 mAh, with room to swell.
cell_size = [36, 54, 7];
cell_at = [7, 56];  // its front left corner, on the base

case_screw = [2.6, 3.4, 6.4];  // pilot, clear and head holes for M3
foot_size = [14, 5];

// Marks beside PLUS, MINUS and BACK, as outlines about their own centres.
bell_mark = [[0, 5], [1, 4.2], [2.6, 3.4], [3.3, 1.6], [3.5, -1.5], [4.8, -3.2], [1.3, -3.2], [0.9, -4.5], [0, -4.9], [-0.9, -4.5], [-1.3, -3.2], [-4.8, -3.2], [-3.5, -1.5], [-3.3, 1.6], [-2.6, 3.4], [-1, 4.2]];
cross_mark = [[0, 1.6], [2.6, 4.2], [4.2, 2.6], [1.6, 0], [4.2, -2.6], [2.6, -4.2], [0, -1.6], [-2.6, -4.2], [-4.2, -2.6], [-1.6, 0], [-4.2, 2.6], [-2.6, 4.2]];
plus_mark = [[-1, 4], [1, 4], [1, 1], [4, 1], [4, -1], [1, -1], [1, -4], [-1, -4], [-1, -1], [-4, -1], [-4, 1], [-1, 1]];
minus_mark = [[-4, 1], [4, 1], [4, -1], [-4, -1]];
back_mark = [[-5, 0], [-1, 3.6], [-1, 1.1], [5, 1.1], [5, -1.1], [-1, -1.1], [-1, -3.6]];
mark_offset = 17;  // from a button's centre
