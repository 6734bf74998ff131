// STL, PLY, PNG and WKT.
#include <png.h>

#include "tests/support/scenes.h"
#include "tests/tools/level_files.h"
#include "tools/scenario/level_survey.h"
#include "tools/scenario/scenario_reader.h"

namespace throng::test {
namespace {

using Stl = LevelFileTest;
using Ply = LevelFileTest;
using Png = LevelFileTest;
using Wkt = LevelFileTest;

const Corners kTriangle{{{0, 0, 0}, {1.5, 0, 0}, {0, 2, 0}}};

constexpr const char* kTextStl =
    "solid my floor\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 2e+00 0\n"
    "endloop\nendfacet\nendsolid\n";

std::string binary_stl(float x) {
  return "solid" + std::string(75, ' ') + binary<std::uint32_t>({1}) +
         binary<float>({0, 0, 1, 0, 0, 0, x, 0, 0, 0, 2, 0}) + "  ";
}

TEST_F(Stl, ReadsTextHoweverItIsSavedAndBinaryThatStartsLikeText) {
  for (const std::string& text : savings_of(kTextStl))
    EXPECT_EQ(import("m.STL", text).shape.mesh.triangle(0), kTriangle);
  EXPECT_EQ(import("m.stl", binary_stl(1.5)).shape.mesh.triangle(0), kTriangle);
}

TEST_F(Stl, RefusesWhatItWouldMisread) {
  EXPECT_TRUE(refuses_level("m.stl", replaced(kTextStl, "1.5", "1,5"), "m.stl: line 5: \"1,5\""));
  EXPECT_TRUE(refuses_level("m.stl", replaced(kTextStl, "vertex 0 0 0\n", ""), "needs three vertices"));
  EXPECT_TRUE(refuses_level("m.stl", replaced(kTextStl, "endsolid", ""), "cut short"));
  EXPECT_TRUE(refuses_level("m.stl", binary_stl(1).substr(0, 120), "counts 1 triangles, but it holds 0"));
  EXPECT_TRUE(refuses_level("m.stl", binary_stl(NAN), "triangle 1: has a corner that is not a number"));
}

std::string ply_header(const std::string& format) {
  return "ply\nformat " + format +
         " 1.0\ncomment made here\nelement vertex 3\nproperty double x\nproperty double y\n"
         "property double z\nproperty uchar red\nelement face 1\nproperty list uchar int vertex_indices\n"
         "end_header\n";
}

std::string text_ply() { return ply_header("ascii") + "0 0 0 9\n1.5 0 0 9\n0 2 0 9\n3 0 1 2\n"; }

std::string binary_ply(std::endian order, double x) {
  return ply_header(order == std::endian::big ? "binary_big_endian" : "binary_little_endian") +
         binary<double>({0, 0, 0}, order) + "\r" + binary<double>({x, 0, 0}, order) + "\n" +
         binary<double>({0, 2, 0}, order) + "#\x03" + binary<std::int32_t>({0, 1, 2}, order);
}

TEST_F(Ply, ReadsTextHoweverItIsSavedAndBinaryInEitherOrder) {
  for (const std::string& text : savings_of(text_ply()))
    EXPECT_EQ(import("m.ply", text).shape.mesh.triangle(0), kTriangle);
  for (const std::endian order : {std::endian::little, std::endian::big})
    EXPECT_EQ(import("m.ply", binary_ply(order, 1.5)).shape.mesh.triangle(0), kTriangle);
}

TEST_F(Ply, SkipsRemarksRowEndsAndShortFacesButNoDamagedDeclaration) {
  std::string text = replaced(text_ply(), "comment made here", "Created by a scanner 2.1");
  text = replaced(replaced(text, "face 1", "face 2"), "3 0 1 2", "2 0 1\n3 0 1 2 255 0 0");
  const tools::LevelFile level = import("m.ply", replaced(text, " 9\n", " 9 0.5\n"));
  EXPECT_EQ(level.shape.mesh.triangle(0), kTriangle);
  EXPECT_EQ(level.dropped, (tools::Dropped{{"faces with under three corners", 1},
                                           {"row ends that the header does not declare", 4}}));
  EXPECT_TRUE(refuses_level("m.ply", replaced(text, "property uchar", "proprety uchar"),
                            "line 8: this \"proprety\""));
}

TEST_F(Ply, KeepsASurveysDoublePrecision) {
  EXPECT_EQ(import("m.ply", binary_ply(std::endian::little, 5400000.01)).shape.mesh.bounds().high.x,
            5400000.01);
}

TEST_F(Ply, RefusesWhatItWouldMisread) {
  const auto refuses_with = [&](const char* from, const char* to, const char* words) {
    return refuses_level("m.ply", replaced(text_ply(), from, to), words);
  };
  EXPECT_TRUE(refuses_with("1.5", "1,5", "line 13: \"1,5\""));
  EXPECT_TRUE(refuses_with("1.5 0", "1.5", "fewer numbers"));
  EXPECT_TRUE(refuses_with("3 0 1 2", "3 1 2 3", "there is no vertex 3"));
  EXPECT_TRUE(refuses_with("3 0 1 2", "3 0 1 2\n3 0 1 2", "more records than the header counts"));
  EXPECT_TRUE(refuses_with("face 1", "face 40000000", "cut short"));
  EXPECT_TRUE(refuses_with("vertex_indices", "neighbours", "a point cloud"));
  EXPECT_TRUE(refuses_level("m.ply", binary_ply(std::endian::big, 1).substr(0, 250), "cut short"));
}

// Two pixels wide.
template <class Sample>
std::string png_of(std::uint32_t format, const std::vector<Sample>& samples) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.format = format;
  image.width = 2;
  image.height = static_cast<std::uint32_t>(samples.size()) / 2 / PNG_IMAGE_SAMPLE_CHANNELS(format);
  std::string bytes(1000, '\0');
  std::size_t size = bytes.size();
  EXPECT_TRUE(png_image_write_to_memory(&image, bytes.data(), &size, 0, samples.data(), 0, nullptr));
  return bytes.substr(0, size);
}

TEST_F(Png, GivesHeightsInProportionToGreyWithTheTopTowardY) {
  write("h.png", png_of<std::uint16_t>(PNG_FORMAT_LINEAR_Y, {65535, 1, 0, 13107}));
  const tools::Scenario scenario = tools::read_scenario(
      write("s.json", R"({"duration": 0, "level": [{"mesh": "h.png", "spacing": 50, "height": 655.35}]})"));
  const tools::Heightfield field = scenario.level.at(0).shape->heightfield.value();
  EXPECT_THAT(field.heights, testing::Pointwise(testing::FloatEq(), {0.0F, 131.07F, 655.35F, 0.01F}));
  EXPECT_EQ(field.spacing[1], 50);
}

TEST_F(Png, LeavesAHoleAtATransparentPixel) {
  write("h.png", png_of<std::uint8_t>(PNG_FORMAT_GA, {0, 0, 51, 255, 51, 255, 51, 255, 51, 255, 51, 255}));
  const tools::LevelFile level = tools::read_level_file(path("h.png"));
  EXPECT_THAT(level.shape.heightfield.value().holes, testing::ElementsAre(0, 1));
  EXPECT_FLOAT_EQ(level.shape.heightfield.value().heights[0], 200);
  EXPECT_EQ(command("run h.png --count 1 --duration 0.1").status, 0);
}

TEST_F(Png, TakesGreySavedAsColourButRefusesColourAndDamage) {
  std::vector<std::uint8_t> pixels(12, 255);
  const std::string white = png_of(PNG_FORMAT_RGB, pixels);
  EXPECT_EQ(tools::read_level_file(write("h.png", white)).shape.mesh.bounds().low.z, 1000);
  pixels[10] = 0;
  EXPECT_TRUE(refuses_level("h.png", png_of(PNG_FORMAT_RGB, pixels), "pixel 1, 1: is coloured"));
  EXPECT_TRUE(refuses_level("h.png", white.substr(0, 60), "cut short"));
  EXPECT_TRUE(refuses_level("h.png", "JFIF and so on", "cannot be read as a PNG"));
}

double wall_area(const Mesh& mesh) {
  double area = 0;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) area += length(flat(mesh.area_normal(i))) / 2;
  return area;
}

TEST_F(Wkt, MakesAFloorWithWallsRoundItAndItsHoles) {
  for (const std::string& text : savings_of(
           "GEOMETRYCOLLECTION (POLYGON ((0 0, 10 0, 10 5, 0 5, 0 0),\n (1 1, 2 1, 2 2, 1 2, 1 1)))\n")) {
    const Mesh mesh = tools::read_level_file(write("p.wkt", text)).shape.mesh;
    EXPECT_DOUBLE_EQ(tools::survey(mesh).walkable_area, 49e4);
    EXPECT_DOUBLE_EQ(wall_area(mesh), 3400 * 250);
    EXPECT_EQ(mesh.bounds().high, (Vec3d{1000, 500, 250}));
  }
}

TEST_F(Wkt, PutsNoWallWhereTwoRoomsMeet) {
  const Mesh mesh =
      import("p.wkt", "SRID=25832;POLYGON((0 0,4 0,4 4,0 4,0 0))\npolygon((4 1,9 1,9 2,4 2,4 1))").shape.mesh;
  EXPECT_DOUBLE_EQ(tools::survey(mesh).walkable_area, 21);
  EXPECT_DOUBLE_EQ(wall_area(mesh), 26 * 250);
}

TEST_F(Wkt, RefusesWhatItWouldMisread) {
  EXPECT_TRUE(refuses_level("p.wkt", "\nPOLYGON((0 0, 4,5 0, 4 4, 0 0))", "decimal points"));
  EXPECT_TRUE(
      refuses_level("p.wkt", "\nPOLYGON((0 0, 4 4, 4 0, 0 4, 0 0))", "line 2: the polygon is not valid"));
  EXPECT_TRUE(refuses_level("p.wkt", "POLYGON((0 0, 4 0, 4 4))", "closed"));
  EXPECT_TRUE(refuses_level("p.wkt", "POLYGON((0 0, 4 0, 4 4, 0 0)", "never closed"));
  EXPECT_TRUE(refuses_level("p.wkt", "POLYGON((0 0, 4 0, 4 4, 0 0)) and more", "not valid WKT"));
  EXPECT_TRUE(refuses_level("p.wkt", "LINESTRING(0 0, 4 0)", "holds a line"));
  EXPECT_TRUE(refuses_level("p.wkt", "POLYGON Z((0 0 0, 4 0 3, 4 4 3, 0 0 0))", "is flat"));
  EXPECT_TRUE(refuses_level("p.wkt", "SRID=4326;POLYGON((0 0, 4 0, 4 4, 0 0))", "longitude"));
  EXPECT_TRUE(refuses_level("p.wkt", "POLYGON EMPTY", "has no polygon"));
}

}  // namespace
}  // namespace throng::test
