#include "fuzz/targets/Bundle.h"
#include "fuzz/targets/Target.h"
#include "support/DataParts.h"

#include "cuewire/format/Reader.h"
#include "cuewire/format/Writer.h"

#include <fmt/format.h>

#include <fstream>
#include <random>
#include <set>

// cuewire-fuzz --target=NAME [--prepare=FOLDER] [libFuzzer's arguments]

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t most);

namespace cuewire::test {
namespace {

const FuzzTarget* chosenTarget = nullptr;
std::vector<std::string> chosenWords;

std::vector<std::string> wordsOf(const FuzzTarget& target)
{
    const auto own = target.words ? target.words() : std::vector<std::string>();
    std::set<std::string> words(own.begin(), own.end());
    for (const std::string& seed : target.seeds()) {
        for (const auto& file : unbundled(seed)) {
            std::vector<Data> parts;
            if (const auto data = readData(file.second))
                collectParts(*data, parts);
            for (const Data& part : parts) {
                words.emplace(part.text());
                for (const Data::Member& member : part.members())
                    words.insert(member.key);
            }
        }
    }
    std::erase_if(words, [](const std::string& word) { return word.empty() || word.size() > 32; });
    return {words.begin(), words.end()};
}

/// Writes the seed corpus and the dictionary.
void prepare(const std::filesystem::path& folder)
{
    std::filesystem::create_directories(folder / "corpus");
    int number = 0;
    for (const std::string& seed : chosenTarget->seeds())
        std::ofstream(folder / "corpus" / fmt::format("seed-{}", ++number), std::ios::binary) << seed;
    std::ofstream dictionary(folder / "dictionary");
    for (const std::string& word : chosenWords)
        dictionary << fmt::format("\"\\x{:02x}\"\n",
                                  fmt::join(std::vector<unsigned char>(word.begin(), word.end()), "\\x"));
}

/// Swaps, adds or removes one value in one of the files. Changing bytes alone seldom gets past the JSON parser.
std::string withOneValueChanged(std::string_view input, std::minstd_rand& random)
{
    const auto pick = [&](const auto& items) { return *std::next(items.begin(), random() % items.size()); };
    Files files = unbundled(input);
    if (files.empty())
        return {};
    // The longer of two, so that scenes get more than events do.
    const auto [path, text] = std::max(pick(files), pick(files),
                                       [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
    const auto data = readData(text);
    if (!data || chosenWords.empty())
        return {};
    std::vector<Data> parts;
    collectParts(*data, parts);
    int part = static_cast<int>(random() % parts.size());
    const Data old = parts[part];

    static const std::vector<Data> odd{{},    true,   false,     "",        "self",         "*",          0, -1, 0.001,
                                       1e300, -1e300, INT64_MAX, INT64_MIN, Data::list({}), Data::map({})};
    Data fresh = random() % 4 == 0 ? pick(odd) : random() % 3 == 0 ? Data(pick(chosenWords)) : pick(parts);
    if (const auto other = readData(pick(files).second); other && random() % 4 == 0) {
        parts.clear();
        collectParts(*other, parts);
        fresh = pick(parts);
    }
    if (old.is<Data::Map>() && random() % 4 != 0)
        fresh = old.with(fresh.members().empty() ? pick(chosenWords) : pick(fresh.members()).key, fresh);
    else if (old.is<Data::List>() && random() % 4 != 0)
        fresh = old.withItem(random() % (old.items().size() + 1),
                             old.items().empty() || random() % 2 == 0 ? fresh : pick(old.items()));
    files[path] = writeData(withPartReplaced(*data, part, fresh));
    return bundled(files);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments)
{
    const auto option = [&](std::string_view start) {
        for (const std::string_view argument : std::span(*arguments, *count)) {
            if (argument.starts_with(start))
                return argument.substr(start.size());
        }
        return std::string_view();
    };
    const auto found = fuzzTargets().find(option("--target="));
    if (found == fuzzTargets().end()) {
        fmt::print(stderr, "Name one of these targets: {}.\n", fmt::join(std::views::keys(fuzzTargets()), ", "));
        std::exit(2);
    }
    chosenTarget = &found->second;
    chosenWords = wordsOf(*chosenTarget);
    if (const std::string_view folder = option("--prepare="); !folder.empty()) {
        prepare(folder);
        std::exit(0);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size)
{
    chosenTarget->run({reinterpret_cast<const char*>(bytes), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t most, unsigned seed)
{
    std::minstd_rand random(seed);
    const std::string changed =
        random() % 4 == 0 ? "" : withOneValueChanged({reinterpret_cast<const char*>(bytes), size}, random);
    if (changed.empty() || changed.size() > most)
        return LLVMFuzzerMutate(bytes, size, most);
    std::ranges::copy(changed, bytes);
    return changed.size();
}

// NOLINTEND(readability-identifier-naming)

} // namespace cuewire::test
