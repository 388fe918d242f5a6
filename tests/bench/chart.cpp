// The headline ratios as an SVG bar chart: a group of bars for each measure, one for each workload.
#include "bench.hpp"

#include <algorithm>
#include <cmath>

namespace
{

struct Headline {
    const char *measure, *title;
};

const Headline headlines[] = {
    {"parse", "Parse"}, {"load", "Load"}, {"save", "Save"}, {"build", "Build and save"}};
const char *const colours[] = {"#1f5f99", "#4f9bd0", "#e09a3a", "#5a9e6f", "#9a6fb0"};

constexpr int width = 720, left = 170, right = 600, top = 52, bar_step = 20, group_gap = 18;

std::string label(double x, int y, const char *attributes, const std::string &text)
{
    std::string svg = format(R"(<text x="%.1f" y="%d" %s>)", x, y, attributes);
    for (char c : text)
        svg += c == '<' ? "&lt;" : c == '&' ? "&amp;" : std::string(1, c);
    return svg + "</text>\n";
}

std::vector<Result> results_of(const std::vector<Result> &results, const Headline &headline)
{
    std::vector<Result> found;
    for (const Result &result : results)
        if (result.measure == headline.measure && result.target.kind != Target::none)
            found.push_back(result);
    return found;
}

} // namespace

void draw_chart(const std::vector<Result> &results, const std::string &path)
{
    double most = 1;
    for (const Headline &headline : headlines)
        for (const Result &result : results_of(results, headline))
            most = std::max(most, std::ceil(result.ratio));
    auto x_of = [&](double ratio) { return left + (right - left) * ratio / most; };

    std::string bars;
    int y = top;
    for (const Headline &headline : headlines) {
        std::vector<Result> group = results_of(results, headline);
        if (group.empty())
            continue;
        int middle = y + static_cast<int>(group.size()) * bar_step / 2;
        bars += label(20, middle - 4, R"(font-weight="bold" font-size="14")", headline.title);
        bars += label(20, middle + 12, R"(fill="#666")", "against " + group[0].peer);
        for (size_t i = 0; i < group.size(); i++, y += bar_step) {
            double end = x_of(group[i].ratio);
            bars += format(R"(<rect x="%d" y="%d" width="%.1f" height="16" fill="%s"/>)", left, y,
                           end - left, colours[i % std::size(colours)]);
            bars += label(std::max(end, x_of(1)) + 6, y + 12, "",
                          format("%.2f× ", group[i].ratio) + group[i].workload);
        }
        y += group_gap;
    }
    if (bars.empty())
        give_up("--chart", "it needs parse, load, save or build, with their peers");

    int bottom = y - group_gap + 4;
    std::string svg = format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" )"
                             R"(font-family="sans-serif" font-size="12" fill="#222">)"
                             R"(<rect width="100%%" height="100%%" fill="#fff"/>)",
                             width, bottom + 32);
    svg += label(20, 28, R"(font-weight="bold" font-size="16")",
                 "Valkor's speed as a multiple of its peer's, on the same data");
    svg += bars;
    svg += format(R"(<path d="M%.1f %dV%d" stroke="#222" stroke-dasharray="3 3"/>)", x_of(1),
                  top - 6, bottom);
    svg += label(x_of(1), bottom + 16, R"(text-anchor="middle" fill="#666")", "1× (the peer)");
    svg += "</svg>\n";
    write_input(path, {svg.data(), svg.size()});
}
