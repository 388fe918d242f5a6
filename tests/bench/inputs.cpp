// Inputs from files: a folder's workloads, converted from JSON where they have no .vlk yet.
#include "bench.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

Input read_input(const std::string &path)
{
    FILE *file = fopen(path.c_str(), "rb");
    std::string text;
    char block[65536];
    while (file && !feof(file) && !ferror(file))
        text.append(block, fread(block, 1, sizeof block, file));
    if (!file || ferror(file) || fclose(file) != 0)
        give_up(path.c_str(), strerror(errno));
    return Input(std::move(text));
}

void write_input(const std::string &path, vlk_text text)
{
    FILE *file = fopen(path.c_str(), "wb");
    if (!file || fwrite(text.data, 1, text.size, file) != text.size || fclose(file) != 0)
        give_up(path.c_str(), strerror(errno));
}

void run_quietly(std::vector<std::string> command)
{
    std::vector<char *> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string &word : command)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        give_up(arguments[0], strerror(error));
    int status = 0;
    if (waitpid(child, &status, 0) != child || status != 0)
        give_up(arguments[0], "it did not exit with 0");
}

const std::string &scratch_folder()
{
    static std::string folder;
    if (folder.empty()) {
        folder = std::filesystem::temp_directory_path() / "valkor-bench-XXXXXX";
        if (!mkdtemp(folder.data()))
            give_up(folder.c_str(), strerror(errno));
        // So that the files are removed on giving up as well.
        atexit([] { std::filesystem::remove_all(folder); });
    }
    return folder;
}

std::vector<std::filesystem::path> json_files_in(const std::string &folder)
{
    const std::string extensions[] = {".json", ".gltf", ".ldtk", ".tmj"};
    std::vector<std::filesystem::path> files;
    std::error_code error;
    for (const auto &entry : std::filesystem::directory_iterator(folder, error))
        if (std::count(std::begin(extensions), std::end(extensions), entry.path().extension()))
            files.push_back(entry.path());
    if (files.empty())
        give_up(folder.c_str(), error ? error.message().c_str() : "it holds no JSON file");
    std::sort(files.begin(), files.end());
    return files;
}

Workload read_workload(const std::filesystem::path &json)
{
    std::string stem = json.parent_path() / json.stem();
    std::string vlk = stem + ".vlk", varkor = stem + ".varkor.vlk";
    bool converted = !std::filesystem::exists(vlk);
    if (converted) {
        vlk = scratch_folder() + "/converted.vlk";
        run_quietly({std::string(TOOLS_DIR) + "/vlk", "convert", "--pack", "--from", "json", "--",
                     json, vlk});
    }
    return {json.stem(), read_input(vlk),
            std::filesystem::exists(varkor) ? read_input(varkor) : Input(), read_input(json),
            converted};
}
