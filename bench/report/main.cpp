// Measures Throng and its peers, and rewrites the generated parts of docs/performance.md and the README.
// The check against targets goes to the terminal alone.
#include <CLI/CLI.hpp>
#include <iostream>

#include "bench/report/parts.h"
#include "tools/import/text_file.h"
#include "tools/output/output_file.h"
#include "tools/simulation/backends.h"

namespace throng::bench {

#ifndef THRONG_HAS_JOLT
std::optional<Peer> jolt_peer() { return std::nullopt; }
#endif
#ifndef THRONG_HAS_BULLET
std::optional<Peer> bullet_peer() { return std::nullopt; }
#endif

namespace {

constexpr tools::Limit kPageLimit{1 << 24, "bytes in a page or an image"};

namespace fs = std::filesystem;

Section describe_machine(Brief& /*brief*/) {
  const throng_world_info info = info_for(throng_default_world_def());
  const Peer absent{{}, "Not in this build."};
  return {table({{"Item", "Set-up"},
                 {"CPU", markdown_text(cpu_name()) + "; threads: " + std::to_string(info.threads)},
                 {"Compiler", THRONG_COMPILER},
                 {"Throng", std::string("Version ") + throng_version() + ", on the `" +
                                std::string(tools::backend_name(info.backend)) + "` backend."},
                 {"Jolt", jolt_peer().value_or(absent).settings},
                 {"DetourCrowd", detour_peer().settings},
                 {"Bullet", bullet_peer().value_or(absent).settings}},
                2)};
}

struct Part {
  std::string name;
  Measure* measure;
  bool is_on_page = true;  // the others are for those who work on the engine, and are only printed
};

std::vector<Part> all_parts() {
  return {{"machine", describe_machine},
          {"crowd", measure_crowds},
          {"rest", measure_rest},
          {"million", measure_million},
          {"memory", measure_memory},
          {"threads", measure_threads},
          {"hosting", measure_hosting},
          {"single", measure_single},
          {"queries", measure_queries},
          {"ladder", measure_ladder},
          {"detail", measure_detail},
          {"features", measure_features},
          {"baking", measure_nav_bakes},
          {"evacuation", measure_evacuation},
          {"heap", measure_heap, false},
          {"serial", measure_serial_share, false},
          {"small", measure_small_worlds, false},
          {"count", measure_counts, false},
          {"placing", measure_placing, false},
          {"triangles", measure_triangles, false},
          {"ticks", measure_ticks, false},
          {"bandwidth", measure_bandwidth, false},
          {"navigation", measure_nav_crowds, false}};
}

void write_file(const fs::path& path, std::string_view text) {
  std::error_code ignored;  // opening the file says what is wrong
  fs::create_directories(path.parent_path(), ignored);
  tools::OutputFile file(path);
  file.write(text);
  file.finish();
}

// Another folder starts with a copy of the project's page and charts.
void provide_page(const fs::path& folder, const fs::path& page) {
  if (fs::exists(folder / page)) return;
  write_file(folder / page, tools::read_text_file(THRONG_DOCS / page, kPageLimit));
  for (const fs::path& image : fs::directory_iterator(THRONG_DOCS "/images")) {
    if (image.extension() == ".svg")
      write_file(folder / "images" / image.filename(), tools::read_bytes(image, kPageLimit));
  }
}

// The page is read afresh, so that edits to its prose survive a run that is under way.
std::string page_with(const fs::path& page, const Part& part, const std::string& content) {
  return with_region(tools::read_text_file(page, kPageLimit), part.name, content, page.string());
}

void report(Brief& brief, const std::vector<Part>& parts, const fs::path& folder) {
  const fs::path page = folder / "performance.md", readme = THRONG_DOCS "/../README.md";
  provide_page(folder, page.filename());
  // A missing marker is refused now, not after minutes of measuring.
  for (const Part& part : parts) {
    if (part.is_on_page) page_with(page, part, "");
  }

  std::vector<Target> targets;
  for (const Part& part : parts) {
    Section section;
    const double seconds = seconds_of([&] { section = part.measure(brief); });
    targets.insert(targets.end(), section.targets.begin(), section.targets.end());
    std::cout << "## " << part.name << " (" << std::lround(seconds) << " s)\n\n"
              << section.markdown << std::endl;
    if (!part.is_on_page) continue;
    if (!section.bars.empty()) {
      const std::string image = "images/performance-" + part.name + ".svg";
      write_file(folder / image, bar_chart(section.chart_title, section.bars));
      section.markdown += "\n![" + section.chart_title + "](" + image + ")\n";
    }
    write_file(page, page_with(page, part, section.markdown));
    if (!section.headline.empty() && fs::equivalent(folder, THRONG_DOCS))
      write_file(readme, page_with(readme, part, section.headline));
  }
  if (!targets.empty()) std::cout << "## targets\n\n" << targets_table(targets, brief.shrink > 1) << '\n';
  std::cout << "Wrote " << page.string() << '\n';
}

int run(int argc, char** argv) {
  Brief brief;
  std::vector<std::string> files, only;
  std::string folder = THRONG_DOCS;
  std::vector<Part> parts = all_parts();
  std::vector<std::string> names(parts.size());
  std::ranges::transform(parts, names.begin(), &Part::name);
  const CLI::Range whole_number(std::size_t{1}, kMillion);

  CLI::App app("Measures Throng and its peers, and rewrites the figures of performance.md.", "./dev report");
  app.add_option("scenarios", files, "For the ladder, in place of the generated ones")->type_name("FILE");
  app.add_option("--only", only, "Runs and rewrites only these parts")
      ->check(CLI::IsMember(names))
      ->type_name("PART[,PART]")
      ->delimiter(',')
      ->allow_extra_args(false);
  CLI::Option* out =
      app.add_option("--out", folder, "Writes the page and its charts here, not in docs/")->type_name("DIR");
  app.add_option("--sample", brief.sample, "How many characters Jolt runs in the ladder")
      ->capture_default_str()
      ->check(whole_number);
  app.add_option("--shrink", brief.shrink, "Divides the crowds by this, for a quick trial")
      ->needs(out)
      ->check(whole_number);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& fault) {
    return app.exit(fault) == 0 ? 0 : 2;
  }
  if (!only.empty()) std::erase_if(parts, [&](auto& part) { return !std::ranges::count(only, part.name); });
  brief.subjects = read_subjects(files);
  report(brief, parts, folder);
  return 0;
}

}  // namespace
}  // namespace throng::bench

int main(int argc, char** argv) {
  try {
    return throng::bench::run(argc, argv);
  } catch (const std::exception& fault) {
    std::cerr << "report: " << fault.what() << '\n';
    return dynamic_cast<const throng::tools::BadInput*>(&fault) != nullptr ? 2 : 1;
  }
}
