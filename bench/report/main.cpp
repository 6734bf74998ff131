// Measures Throng and its peers, and rewrites the generated parts of docs/performance.md.
#include <CLI/CLI.hpp>
#include <chrono>
#include <iostream>

#include "bench/report/page.h"
#include "bench/report/parts.h"
#include "tools/import/text_file.h"
#include "tools/output/output_file.h"

namespace throng::bench {
namespace {

constexpr tools::Limit kPageLimit{1 << 24, "bytes in a page or an image"};

namespace fs = std::filesystem;

struct Part {
  std::string name;
  Section (*measure)(Brief&);
};

std::vector<Part> all_parts() {
  return {{"machine", describe_machine},    {"ladder", measure_ladder},      {"small", measure_small_worlds},
          {"count", measure_counts},        {"threads", measure_threads},    {"serial", measure_serial_share},
          {"triangles", measure_triangles}, {"memory", measure_memory},      {"ticks", measure_ticks},
          {"rest", measure_rest},           {"bandwidth", measure_bandwidth}};
}

std::vector<Part> parts_named(const std::vector<std::string>& names) {
  std::vector<Part> parts = all_parts();
  std::vector<std::string_view> known(parts.size());
  std::ranges::transform(parts, known.begin(), &Part::name);
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) == 0)
      throw tools::BadInput("--only", tools::unknown_word("part", name, known));
  }
  std::erase_if(
      parts, [&](const Part& part) { return !names.empty() && std::ranges::count(names, part.name) == 0; });
  return parts;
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

Page read_page(const fs::path& path) { return {tools::read_text_file(path, kPageLimit), path.string()}; }

// The page is read again for each part, so a run that stops early keeps what it has, and edits to the prose
// made meanwhile survive.
void report(Brief& brief, const std::vector<Part>& parts, const fs::path& folder) {
  const fs::path path = folder / "performance.md";
  provide_page(folder, path.filename());
  // A missing marker is refused now, not after minutes of measuring.
  Page page = read_page(path);
  std::string targets = page.region("targets");
  for (const Part& part : parts) std::ignore = page.region(part.name);

  for (const Part& part : parts) {
    const auto start = std::chrono::steady_clock::now();
    Section section = part.measure(brief);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::cout << "## " << part.name << " (" << std::lround(taken.count()) << " s)\n\n"
              << section.markdown << std::endl;
    if (section.chart) {
      const std::string image = "images/performance-" + part.name + ".svg";
      write_file(folder / image, svg_of(*section.chart));
      section.markdown += "\n![" + markdown_text(section.chart->title) + "](" + image + ")\n";
    }
    page = read_page(path);
    targets = targets_table(section.figures, part.name, page.region("targets"), brief.shrink > 1);
    page.rewrite(part.name, section.markdown);
    page.rewrite("targets", targets);
    write_file(path, page.text());
  }
  std::cout << "## targets\n\n" << targets << "\nWrote " << path.string() << '\n';
}

int run(int argc, char** argv) {
  Brief brief;
  std::vector<std::string> files;
  std::vector<std::string> only;
  std::string folder = THRONG_DOCS;
  std::string part_names;
  for (const Part& part : all_parts()) part_names += (part_names.empty() ? "" : ", ") + part.name;
  const CLI::Range whole_number(std::size_t{1}, kMillion);

  CLI::App app("Measures Throng and its peers, and rewrites the figures of performance.md.", "./dev report");
  app.add_option("scenarios", files, "Each with one wandering crowd; without any, a town")->type_name("FILE");
  app.add_option("--only", only, "Runs and rewrites only these parts: " + part_names)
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
  const std::vector<Part> parts = parts_named(only);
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
