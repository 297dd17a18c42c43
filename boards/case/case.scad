// Table Timer's case for the DevKit build. Sizes are in dimensions.scad.
include <dimensions.scad>

panel = "0.96"; // ["0.96", "1.3", "2.42"]
// "shell", "base" and "foot" lie as they print. "placed ..." is where it is in the finished case.
part = "assembly";

$fn = 48;
nudge = 0.01;

preset = panels[search([panel], panels)[0]];
panel_board = preset[1];
panel_pitch = preset[2];
panel_glass = preset[3];
glass_thickness = preset[4];
lit_area = preset[5];
window_at = panel_at + [0, preset[6]];

footprint = [face_size.x, face_size.y * cos(slope_degrees)];
tall = front_height + face_size.y;
posts = [for (x = [corner_radius, footprint.x - corner_radius], y = [corner_radius, footprint.y - corner_radius]) [x, y]];
board_at = [footprint.x - wall - 2 * clearance - board_size.x, board_from_front - board_size.y / 2];
buttons = [["go", go_at, go_button], ["plus", plus_at, count_button], ["minus", minus_at, count_button], ["back", back_at, back_button]];

// The face's own frame: z is 0 on its outside, and negative inside the case.
module on_face() translate([0, 0, front_height]) rotate([slope_degrees, 0, 0]) children();
module below_face(depth) on_face() translate([-tall, -tall, -depth - 2 * tall]) cube([3 * tall, 3 * tall, 2 * tall]);
module inward(from, depth) on_face() translate([0, 0, -from - depth]) linear_extrude(depth) children();
module outline(inset = 0) offset(corner_radius - inset) offset(-corner_radius) square(footprint);
module at_panel_screws() for (x = [-0.5, 0.5], y = [-0.5, 0.5]) translate(panel_at + [x * panel_pitch.x, y * panel_pitch.y]) children();

module marks() {
  for (mark = [[plus_at, plus_mark, bell_mark], [minus_at, minus_mark, cross_mark]]) translate(mark[0]) {
    translate([0, mark_offset]) polygon(mark[1]);
    translate([0, -mark_offset]) polygon(mark[2]);
  }
  translate(back_at - [0, mark_offset]) polygon(back_mark);
}

module holes() {
  for (button = buttons) translate(button[1]) circle(d = button[2][0]);
  translate(buzzer_at) {
    circle(d = sound_hole, $fn = 12);
    for (angle = [0:60:300]) rotate(angle) translate([sound_hole_ring, 0]) circle(d = sound_hole, $fn = 12);
  }
}

// Wider on the outside, so that players at the side can read it.
module window() hull() for (step = [[-nudge, 0.8 * face_thickness], [face_thickness, 0]])
  inward(step[0], nudge) translate(window_at) offset(delta = window_margin + step[1]) square(lit_area, center = true);

module shell() difference() {
  union() {
    difference() {
      intersection() { linear_extrude(tall) outline(); below_face(0); }
      intersection() {
        translate([0, 0, -1]) linear_extrude(tall) difference() {
          outline(wall);
          for (post = posts) translate(post) circle(corner_radius - 1);
        }
        below_face(face_thickness);
      }
    }
    inward(face_thickness - nudge, glass_thickness) at_panel_screws() circle(d = 4, $fn = 16);
    inward(face_thickness - nudge, buzzer_size[1] / 2) translate(buzzer_at)
      difference() { circle(d = buzzer_size[0] + 4); circle(d = buzzer_size[0] + 2 * clearance); }
  }
  inward(-1, face_thickness + 1 + nudge) holes();
  inward(-1, 1 + engraving) marks();
  inward(1, 10) at_panel_screws() circle(d = panel_screw, $fn = 12);
  window();
  translate([0, 0, -1]) linear_extrude(16) for (post = posts) translate(post) circle(d = case_screw[0], $fn = 12);
  // Open to the bottom edge, so it needs no bridge.
  translate([footprint.x - 2 * wall, board_from_front - usb_opening.x / 2, -1]) cube([3 * wall, usb_opening.x, usb_opening.y + 1]);
}

module base() {
  translate([0, 0, -base_thickness]) linear_extrude(base_thickness) difference() {
    outline();
    for (post = posts) translate(post) circle(d = case_screw[1], $fn = 16);
    // For a cable tie round the board.
    for (y = [-5, board_size.y + 3]) translate(board_at + [board_size.x / 2 - 2, y]) square([4, 2]);
  }
  // A fence that takes the push of the USB plug.
  translate([0, 0, -nudge]) linear_extrude(6) translate(board_at) difference() {
    translate([-2, -2]) square([board_size.x - 8, board_size.y + 4]);
    offset(delta = clearance) square([board_size.x, board_size.y]);
  }
  // A fence that keeps the cell from sliding, with a gap for its lead.
  translate([0, 0, -nudge]) linear_extrude(cell_size.z - 2) translate(cell_at) difference() {
    offset(delta = 2) square([cell_size.x, cell_size.y]);
    offset(delta = clearance) square([cell_size.x, cell_size.y]);
    translate([cell_size.x - 1, cell_size.y - 14]) square([4, 12]);
  }
}

module foot() difference() {
  cylinder(d1 = foot_size[0] - 2, d2 = foot_size[0] - 4, h = foot_size[1]);
  translate([0, 0, -1]) cylinder(d = case_screw[1], h = foot_size[1] + 2);
  translate([0, 0, 1.6]) cylinder(d = case_screw[2], h = foot_size[1]);
}

// The room that each bought part needs.
module room_for(name) {
  for (button = buttons) if (button[0] == name) {
    size = button[2];
    inward(-4, 4 - 2 * nudge) translate(button[1]) circle(d = size[1]);
    inward(-1, face_thickness + 2) translate(button[1]) circle(d = size[0] - clearance);
    inward(face_thickness + 2 * nudge, size[3]) translate(button[1]) circle(d = size[2]);
  }
  if (name == "panel") {
    inward(face_thickness + 2 * nudge, glass_thickness + 1) translate(panel_at) square(panel_glass, center = true);
    inward(face_thickness + glass_thickness + 2 * nudge, panel_depth) translate(panel_at) square(panel_board, center = true);
  }
  if (name == "buzzer") inward(face_thickness + 2 * nudge, buzzer_size[1]) translate(buzzer_at) circle(d = buzzer_size[0]);
  if (name == "board") translate([board_at.x, board_at.y, 2 * nudge]) cube(board_size);
  if (name == "cell") translate([cell_at.x, cell_at.y, 2 * nudge]) cube(cell_size);
}

module assembly() {
  color("wheat") render() shell();
  color("dimgray") inward(engraving - 0.2, 0.1) marks();
  color("gainsboro") base();
  color("dimgray") for (post = posts) translate([post.x, post.y, -base_thickness]) mirror([0, 0, 1]) foot();
  color("black") { room_for("panel"); room_for("buzzer"); room_for("board"); }
  for (button = buttons) color(button[0] == "go" ? "crimson" : "steelblue") {
    room_for(button[0]);
    on_face() translate([button[1].x, button[1].y, 4]) scale([1, 1, 0.3]) intersection() {
      sphere(d = button[2][1] * 0.85);
      cylinder(d = button[2][1], h = button[2][1]);
    }
  }
}

if (part == "assembly") assembly();
else if (part == "shell") rotate([180 - slope_degrees, 0, 0]) translate([0, 0, -front_height]) shell();
else if (part == "base") translate([0, 0, base_thickness]) base();
else if (part == "foot") foot();
else if (part == "placed shell") shell();
else if (part == "placed base") base();
else for (name = ["go", "plus", "minus", "back", "panel", "buzzer", "board", "cell"]) if (part == str("placed ", name)) room_for(name);
