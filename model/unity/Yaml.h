#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cuewire::unity {

using FileId = std::int64_t;

/// A piece of one of Unity's documents. Asking for what it does not have gives an empty result.
struct Yaml {
    /// The last three are Unity's `{fileID: …}`: to nothing, into the same file, and into another.
    enum class Is : std::uint8_t { Text, Map, List, Null, Local, Foreign };

    Is is = Is::Text;
    std::string key = {};
    /// Of a foreign reference: the guid. Of a local one, once its file is linked: the id in Cuewire.
    std::string text = {};
    FileId fileId = 0;
    std::vector<Yaml> children = {};

    bool isReference() const { return is >= Is::Null; }
    const Yaml* find(std::string_view name) const;
    const Yaml& operator[](std::string_view name) const;
    /// Unity has renamed some keys.
    const Yaml& either(std::string_view name, std::string_view formerName) const;
    std::int64_t integer() const;
    /// Cuewire's files have no infinity, so that gives the largest float.
    double decimal() const;
};

template <class Visit>
void forEachLocalReference(Yaml& node, const Visit& visit)
{
    if (node.is == Yaml::Is::Local)
        visit(node);
    for (Yaml& child : node.children)
        forEachLocalReference(child, visit);
}

/// Unity's numbers for its own classes.
namespace classes {
inline constexpr int gameObject = 1;
inline constexpr int transform = 4;
inline constexpr int monoBehaviour = 114;
inline constexpr int rectTransform = 224;
inline constexpr int prefabInstance = 1001;
inline constexpr int sceneRoots = 1660057539;
} // namespace classes

struct Document {
    int classId = 0;
    FileId fileId = 0;
    /// It only stands for something inside a prefab instance.
    bool isStripped = false;
    /// Its key is the class's name.
    Yaml body = {};

    bool isTransform() const { return classId == classes::transform || classId == classes::rectTransform; }
};

struct Documents {
    std::vector<Document> all;
    /// "LINE: CAUSE" for each that could be read only in part.
    std::vector<std::string> faults;
};

enum class Reading : std::uint8_t {
    /// Leaves out the data that no wiring can depend on.
    Wiring,
    /// As Wiring, and only ScriptableObjects, but with their single values.
    Assets,
    Everything,
};

Documents readDocuments(std::string_view text, Reading reading);

bool isGuid(std::string_view text);
/// Whether a single value under that key can matter to a component's wiring.
bool affectsWiring(std::string_view key);

} // namespace cuewire::unity
