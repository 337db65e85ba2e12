#pragma once

#include "cuewire/project/Project.h"

namespace cuewire {

/// Tells which events a run could raise by a text that is their name or id. It keeps what it has read of each file, so
/// that asking again after an edit reads only the new ones.
class RaisesByName {
public:
    /// Takes those out of the list.
    void dropFrom(std::vector<AssetPtr>& events, const Project& project);

private:
    struct Texts {
        bool hasRaiseByName = false;
        /// In settings that a game's component may raise.
        std::vector<std::string_view> ofUnknownUse;
        /// In any value. They are read only if something could raise them.
        std::optional<std::vector<std::string_view>> all;
    };

    Texts& textsOf(const WiringPtr& wiring);
    void readScripts(std::vector<AssetPtr> scripts);
    bool isInScripts(std::string_view text);

    std::map<std::weak_ptr<const Wiring>, Texts, std::owner_less<>> m_texts;
    std::vector<AssetPtr> m_scripts;
    std::string m_sources;
    bool m_mayNameAny = false;
    std::map<std::string, bool, std::less<>> m_foundInScripts;
};

} // namespace cuewire
