#include "cuewire/project/MissingFiles.h"

#include "cuewire/core/Text.h"
#include "cuewire/project/FileSource.h"
#include "cuewire/schema/Warnings.h"
#include "cuewire/wiring/Words.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

bool hasFile(const std::filesystem::path& root, std::string_view name)
{
    const std::filesystem::path path = pathFromUtf8(name).lexically_normal();
    std::error_code absent;
    return !path.has_root_path() && *path.begin() != ".." && std::filesystem::is_regular_file(root / path, absent);
}

Problem missingFileProblem(const Wiring& wiring, Node node, std::string_view name)
{
    // What an instance overrides is written on that instance.
    const Id& id = wiring.entryOf(node).id;
    const Node written = wiring.find(std::string_view(id).substr(0, id.find('/')));
    return {code::missingFile,
            fmt::format("{}: The project has no file {}. Add it, or choose another.", placeText(wiring, node),
                        inQuotes(name)),
            wiring.asset->path, std::max(wiring.entryOf(written ? written : node).line, 1U), wiring.addressOf(node)};
}

} // namespace

const MissingFiles::Namings& MissingFiles::read(const WiringPtr& wiring)
{
    const auto [place, isNew] = m_known.try_emplace(wiring);
    Namings& namings = place->second;
    if (!isNew)
        return namings;
    const auto note = [&](Node node, const PropertyInfo& property, const Value& value) {
        const Refers refers = property.options.refers;
        const auto* name = value.as<std::string>();
        if ((refers != Refers::ImageFile && refers != Refers::SoundFile) || !name || name->empty())
            return;
        Node& naming = namings.try_emplace(*name, node).first->second;
        if (wiring->entryOf(naming).origin != 0 && wiring->entryOf(node).origin == 0)
            naming = node;
    };
    for (std::uint32_t row = 0; row < wiring->components.size(); ++row) {
        const ComponentRow& component = wiring->components[row];
        for (const SettingRow& setting : component.settings.of(wiring->settings))
            note({Kind::Component, row}, component.type->properties[setting.property], setting.value);
    }
    for (std::uint32_t row = 0; row < wiring->links.size(); ++row) {
        const LinkRow& link = wiring->links[row];
        if (!link.enabled || !link.aim.type || !link.method || link.method->sets < 0 || link.args.count != 1)
            continue;
        if (const Operand& given = wiring->operands[link.args.first]; given.source == Operand::Source::Constant)
            note({Kind::Link, row}, link.aim.type->properties[link.method->sets], given.constant);
    }
    return namings;
}

std::vector<Problem> MissingFiles::find(std::span<const WiringPtr> wirings, const std::filesystem::path& root)
{
    std::erase_if(m_known, [](const auto& each) { return each.first.expired(); });
    std::vector<Problem> problems;
    std::map<std::string_view, bool> isThere;
    // A prefab's file is missed by all its instances too, and is told where it is written.
    for (const bool own : {true, false}) {
        for (const WiringPtr& wiring : wirings) {
            for (const auto& [name, node] : read(wiring)) {
                const Entry& entry = wiring->entryOf(node);
                if (own != (entry.origin == 0))
                    continue;
                const auto [known, isNew] = isThere.try_emplace(name);
                known->second = isNew ? hasFile(root, name) : known->second;
                if (!known->second && (own || isNew) && !silences(entry, code::missingFile))
                    problems.push_back(missingFileProblem(*wiring, node, name));
            }
        }
    }
    return problems;
}

} // namespace cuewire
