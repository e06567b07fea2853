// libFuzzer's entry points. The last argument is the corpus folder, whose name is that of the
// target.

#include "common/system/files.hpp"
#include "tests/fuzz/targets.hpp"

namespace {

const hanji::fuzz::Target* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    const std::filesystem::path last = (*argv)[*argc - 1];
    const auto corpus = is_regular_file(last) ? last.parent_path() : last;
    for (const auto& target : hanji::fuzz::targets()) {
        if (corpus.filename() == target.name) chosen = &target;
    }
    if (chosen == nullptr) {
        fmt::print(stderr, "there is no fuzz target {}\n", corpus.filename().native());
        std::exit(2);
    }
    auto seeded = hanji::make_folders(corpus);
    int number = 0;
    for (const std::string& seed : chosen->seeds()) {
        if (seeded) seeded = hanji::write_file(corpus / fmt::format("seed-{}", ++number), seed);
    }
    if (!seeded) fmt::print(stderr, "{}\n", seeded.error().message);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->run({reinterpret_cast<const char*>(data), size});
    return 0;
}
