// Timing, and the lines of the report.
#include "bench.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdarg>
#include <strings.h>

void give_up(const char *who, const char *why)
{
    fprintf(stderr, "bench: %s: %s\n", who, why);
    exit(1);
}

// NOLINTNEXTLINE(cert-dcl50-cpp): the compiler checks printf patterns, and C++17 has no other kind
std::string format(const char *pattern, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    return text;
}

void require_equal(const std::string &who, checksum seen, checksum expected)
{
    if (seen.count == expected.count && seen.length == expected.length && seen.sum == expected.sum)
        return;
    auto describe = [](checksum c) {
        return format("%zu Values, %zu bytes of text and a sum of %.17g", c.count, c.length, c.sum);
    };
    give_up(who.c_str(), ("saw " + describe(seen) + ", not " + describe(expected)).c_str());
}

static bool allows(const std::vector<std::string> &only, const std::string &name)
{
    return only.empty() || std::any_of(only.begin(), only.end(), [&](const std::string &listed) {
               return strcasecmp(listed.c_str(), name.c_str()) == 0;
           });
}

bool Bench::wants_workload(const std::string &name) const
{
    return allows(only_workloads, name);
}

size_t Bench::scaled(size_t count) const
{
    return static_cast<size_t>(std::ceil(static_cast<double>(count) * scale));
}

// glibc puts off merging small freed blocks until a large one is asked for, which would charge the
// next library for the last one's freeing.
static void settle_heap()
{
    void *volatile block = malloc(1 << 20);
    free(block);
}

static double time_turn(const Runner &runner, size_t repeats)
{
    using Clock = std::chrono::steady_clock;
    settle_heap();
    if (runner.prepare)
        runner.prepare();
    auto start = Clock::now();
    for (size_t i = 0; i < repeats; i++)
        runner.run();
    return std::chrono::duration<double>(Clock::now() - start).count();
}

std::vector<double> Bench::race(const std::vector<Runner> &runners) const
{
    const double shortest_turn = 1e-3;
    std::vector<double> best(runners.size(), INFINITY);
    std::vector<size_t> repeats(runners.size(), 1);
    for (int round = 0; round < rounds; round++) {
        for (size_t i = 0; i < runners.size(); i++) {
            double taken = time_turn(runners[i], repeats[i]);
            while (taken < shortest_turn && !runners[i].prepare)
                taken = time_turn(runners[i], repeats[i] *= 2);
            best[i] = std::min(best[i], taken / static_cast<double>(repeats[i]));
        }
    }
    return best;
}

void Bench::compare(const std::string &measure, const std::string &workload, size_t bytes,
                    std::vector<Runner> runners, Target target)
{
    const std::string rival = runners[1].name;
    auto unwanted = [&](const Runner &runner) { return !allows(only_peers, runner.name); };
    runners.erase(std::remove_if(runners.begin() + 1, runners.end(), unwanted), runners.end());

    std::vector<double> times = race(runners);
    std::string figures =
        format("%8.4g ms %5.0f MB/s", times[0] * 1e3, static_cast<double>(bytes) / times[0] / 1e6);
    if (runners.size() == 1) {
        printf("%-14s %-13s %s\n", measure.c_str(), workload.c_str(), figures.c_str());
        return;
    }
    std::string others;
    for (size_t i = 2; i < runners.size(); i++)
        others += format("  %.2fx %s", times[i] / times[0], runners[i].name.c_str());
    const std::string &peer = runners[1].name;
    report({measure, workload, peer, times[1] / times[0], peer == rival ? target : Target{}},
           figures, format("%s (%.4g ms)", peer.c_str(), times[1] * 1e3), others);
    for (size_t i = 2; i < runners.size(); i++)
        results.push_back({measure, workload, runners[i].name, times[i] / times[0], {}});
}

bool meets_target(const Result &result)
{
    return result.target.kind == Target::at_most ? result.ratio <= result.target.ratio
                                                 : result.ratio >= result.target.ratio;
}

void Bench::report(const Result &result, const std::string &figures, const std::string &meaning,
                   const std::string &remark)
{
    std::string target;
    if (result.target.kind != Target::none)
        target = format("%s %-4g %s",
                        result.target.kind == Target::at_most ? "<=" : ">=", result.target.ratio,
                        meets_target(result) ? "met" : "MISSED");
    std::string line = format("%-14s %-13s %-22s %6.2fx %-25s %-14s%s", result.measure.c_str(),
                              result.workload.c_str(), figures.c_str(), result.ratio,
                              meaning.c_str(), target.c_str(), remark.c_str());
    puts(line.erase(line.find_last_not_of(' ') + 1).c_str());
    fflush(stdout);
    results.push_back(result);
}

void Bench::summarise(size_t first)
{
    std::map<std::pair<std::string, std::string>, std::vector<Result>> groups;
    for (size_t i = first; i < results.size(); i++)
        for (const Workload &workload : workloads)
            if (workload.converted && workload.name == results[i].workload)
                groups[{results[i].measure, results[i].peer}].push_back(results[i]);
    for (const auto &[key, group] : groups) {
        if (group.size() < 2)
            continue;
        double logarithms = 0;
        for (const Result &result : group)
            logarithms += std::log(result.ratio);
        auto [least, most] =
            std::minmax_element(group.begin(), group.end(),
                                [](const Result &a, const Result &b) { return a.ratio < b.ratio; });
        report({key.first, "geom. mean", key.second,
                std::exp(logarithms / static_cast<double>(group.size())), mean_targets[key]},
               format("%8zu real files", group.size()), key.second,
               format("  from %.2f (%s) to %.2f (%s)", least->ratio, least->workload.c_str(),
                      most->ratio, most->workload.c_str()));
    }
}
