// Measures Throng and its peers, and rewrites the generated parts of docs/performance.md and the README.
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

Section measure_navigation(Brief& brief) {
  return joined({measure_nav_bakes(brief), measure_nav_crowds(brief)});
}

struct Part {
  std::string name;
  Measure* measure;
};

std::vector<Part> all_parts() {
  return {
      {"machine", describe_machine},  {"crowd", measure_crowds},          {"rest", measure_rest},
      {"single", measure_single},     {"million", measure_million},       {"heap", measure_heap},
      {"memory", measure_memory},     {"threads", measure_threads},       {"serial", measure_serial_share},
      {"hosting", measure_hosting},   {"ladder", measure_ladder},         {"small", measure_small_worlds},
      {"count", measure_counts},      {"placing", measure_placing},       {"triangles", measure_triangles},
      {"detail", measure_detail},     {"ticks", measure_ticks},           {"bandwidth", measure_bandwidth},
      {"features", measure_features}, {"navigation", measure_navigation}, {"evacuation", measure_evacuation},
      {"queries", measure_queries}};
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
  for (const Part& part : parts) page_with(page, part, "");

  std::vector<Target> targets;
  for (const Part& part : parts) {
    Section section;
    const double seconds = seconds_of([&] { section = part.measure(brief); });
    if (!section.targets.empty()) section.markdown += '\n' + targets_table(section.targets, brief.shrink > 1);
    targets.insert(targets.end(), section.targets.begin(), section.targets.end());
    std::cout << "## " << part.name << " (" << std::lround(seconds) << " s)\n\n"
              << section.markdown << std::endl;
    const std::string image = "images/performance-" + part.name + ".svg";
    if (!section.bars.empty()) write_file(folder / image, bar_chart(section.chart_title, section.bars));
    const auto rewrite = [&](const fs::path& file, const std::string& link) {
      const std::string chart = "\n![" + section.chart_title + "](" + link + ")\n";
      write_file(file, page_with(file, part, section.markdown + (section.bars.empty() ? "" : chart)));
    };
    rewrite(page, image);
    if (part.measure == measure_crowds && fs::equivalent(folder, THRONG_DOCS))
      rewrite(readme, "docs/" + image);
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
