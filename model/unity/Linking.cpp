#include "cuewire/unity/Hierarchy.h"
#include "cuewire/unity/Modifications.h"
#include "cuewire/unity/Names.h"

#include <fmt/format.h>

#include <limits>
#include <set>
#include <utility>

namespace cuewire::unity {
namespace {

constexpr std::size_t deepestPrefabs = 30;
constexpr std::size_t mostInnerPaths = 5'000'000;

const Yaml& instanceOf(const Document& document)
{
    return document.body.either("m_PrefabInstance", "m_PrefabInternal");
}

const Yaml& sourceOf(const Document& stripped)
{
    return stripped.body.either("m_CorrespondingSourceObject", "m_PrefabParentObject");
}

const Yaml& prefabNamedBy(const Document& instance)
{
    return instance.body.either("m_SourcePrefab", "m_ParentPrefab");
}

std::span<Yaml> rowsOf(Document& instance)
{
    Yaml* node = &instance.body;
    for (const std::string_view key : {"m_Modification", "m_Modifications"}) {
        const auto found = std::ranges::find(node->children, key, &Yaml::key);
        if (found == node->children.end())
            return {};
        node = &*found;
    }
    return node->children;
}

Yaml objectBody(std::string name, std::string isActive)
{
    return {
        .is = Yaml::Is::Map,
        .key = "GameObject",
        .children = {{.key = "m_Name", .text = std::move(name)}, {.key = "m_IsActive", .text = std::move(isActive)}}};
}

} // namespace

class Linking {
public:
    Linking(Hierarchies& all, UnityFile& file) : m_all(all), m_documents(std::exchange(file.documents, {}))
    {
        m_built.file = &file;
    }

    Hierarchy run()
    {
        // Old scenes may spell out an instance's objects, and then those count.
        std::set<FileId> spelledOut;
        for (const Document& document : m_documents) {
            if (!document.isStripped && document.classId == classes::gameObject)
                spelledOut.insert(instanceOf(document).fileId);
        }
        for (Document& document : m_documents) {
            const bool isInstance = document.classId == classes::prefabInstance;
            if (isInstance && !document.isStripped && prefabNamedBy(document).is == Yaml::Is::Foreign &&
                !spelledOut.contains(document.fileId))
                addInstance(document);
            else if (!document.isStripped && !isInstance)
                m_built.paths[document.fileId] = std::to_string(document.fileId);
        }
        for (const Document& document : m_documents) {
            if (document.isStripped)
                addStripped(document);
        }
        for (Document& document : m_documents) {
            forEachLocalReference(document.body, [&](Yaml& reference) { reference.text = pathOf(reference); });
            if (!document.isStripped)
                addPart(document);
        }
        for (const Document& document : m_documents)
            arrange(document);
        for (auto& [id, part] : m_built.parts) {
            if (!part.owner.empty() && !isObject(part.owner))
                part.owner.clear();
        }
        std::erase_if(m_built.parts,
                      [](const auto& each) { return !each.second.isObject && each.second.owner.empty(); });
        return std::move(m_built);
    }

private:
    Id pathOf(const Yaml& reference) const
    {
        const auto found = m_built.paths.find(reference.fileId);
        return found == m_built.paths.end() ? std::to_string(reference.fileId) : found->second;
    }

    Part* own(std::string_view id)
    {
        const auto found = m_built.parts.find(id);
        return found == m_built.parts.end() ? nullptr : &found->second;
    }

    bool isObject(std::string_view path)
    {
        const Part* part = m_built.find(path).part;
        return part && part->isObject;
    }

    void addInstance(Document& document)
    {
        const Id id = std::to_string(document.fileId);
        if (own(id))
            return;
        Hierarchy* prefab = m_all.prefabFor(prefabNamedBy(document), *m_built.file);
        Part& instance = m_built.parts[id] = {.isObject = true, .rank = m_nextRank++, .prefab = prefab};
        m_built.hidesParts = m_built.hidesParts || !prefab || prefab->hidesParts;
        if (!prefab) {
            const UnityFile* file = m_all.m_inventory.find(prefabNamedBy(document).text);
            instance.body = objectBody(file ? std::string(stemOf(file->path)) : "Missing Prefab", "1");
            for (const Yaml& row : rowsOf(document)) {
                if (row["propertyPath"].text == "m_Name")
                    m_hiddenRoots.emplace(document.fileId, row["target"].fileId);
            }
            return;
        }
        m_built.depth = std::max(m_built.depth, prefab->depth + 1);
        if (!m_built.file->isPrefab())
            return;
        // Unity's rule for naming a nested part from outside, where no stripped document does.
        for (const auto& [inner, path] : prefab->paths)
            m_built.paths.emplace((inner ^ document.fileId) & std::numeric_limits<FileId>::max(),
                                  pathThrough(id, *prefab, path));
    }

    /// Empty if the prefab has no such part, or its parts are not known.
    Id innerPath(FileId instanceId, FileId inner)
    {
        const Id id = std::to_string(instanceId);
        const Part* instance = own(id);
        if (instance && instance->prefab) {
            if (const auto found = instance->prefab->paths.find(inner); found != instance->prefab->paths.end())
                return pathThrough(id, *instance->prefab, found->second);
        }
        const auto root = m_hiddenRoots.find(instanceId);
        if (root != m_hiddenRoots.end() && root->second == inner)
            return id;
        const auto assumed = m_assumed.find({instanceId, inner});
        return assumed == m_assumed.end() ? Id() : assumed->second;
    }

    void addStripped(const Document& document)
    {
        const FileId instanceId = instanceOf(document).fileId;
        const Id instance = std::to_string(instanceId);
        Id path = innerPath(instanceId, sourceOf(document).fileId);
        const Part* holder = own(instance);
        if (path.empty() && holder && (!holder->prefab || holder->prefab->hidesParts || document.isTransform())) {
            // A part of a model: all that is known of it is that it exists.
            path = m_assumed[{instanceId, sourceOf(document).fileId}] = std::to_string(document.fileId);
            const bool object = document.classId == classes::gameObject;
            m_built.parts.emplace(
                path, Part{object, instance, m_nextRank++, object ? objectBody("Part", "1") : document.body});
        }
        if (!path.empty())
            m_built.paths[document.fileId] = path;
    }

    void addPart(Document& document)
    {
        const Id id = std::to_string(document.fileId);
        Yaml& body = document.body;
        if (document.classId == classes::gameObject) {
            m_built.parts.emplace(
                id, Part{true, {}, m_nextRank++, objectBody(body["m_Name"].text, body["m_IsActive"].text)});
        } else if (document.classId == classes::prefabInstance && own(id)) {
            addModifications(document);
        } else if (body["m_GameObject"].is == Yaml::Is::Local) {
            Part component{false, body["m_GameObject"].text, m_nextRank++};
            component.body = document.isTransform() ? Yaml{Yaml::Is::Map, body.key} : std::exchange(body, {});
            m_built.parts.emplace(id, std::move(component));
        }
    }

    void addModifications(Document& instance)
    {
        const Yaml& modification = instance.body["m_Modification"];
        const Hierarchy* prefab = own(std::to_string(instance.fileId))->prefab;
        for (Yaml& row : rowsOf(instance)) {
            const std::string& property = row["propertyPath"].text;
            if (property == "m_RootOrder" && modification["m_TransformParent"].is == Yaml::Is::Null)
                own(std::to_string(instance.fileId))->rank = row["value"].integer();
            if (!mayAffectWiring(row))
                continue;
            if (const Id path = innerPath(instance.fileId, row["target"].fileId); !path.empty())
                m_built.modified[path].rows.push_back(std::move(row));
            else if (prefab && (!prefab->hidesParts || mentionsAny(property, {"m_PersistentCalls"})))
                m_all.m_report.note(Topic::StaleOverride, m_built.file->path);
        }
        for (const std::string_view list : {"m_RemovedComponents", "m_RemovedGameObjects"}) {
            for (const Yaml& removed : modification[list].children) {
                if (const Id path = innerPath(instance.fileId, removed.fileId); !path.empty())
                    m_built.modified[path].isRemoved = true;
            }
        }
    }

    void rankObjects(const Yaml& transforms)
    {
        std::int64_t rank = 0;
        for (const Yaml& transform : transforms.children) {
            if (Part* object = own(m_built.objectAt(transform.text)))
                object->rank = rank++;
        }
    }

    void arrange(const Document& document)
    {
        const Yaml& body = document.body;
        if (document.isStripped)
            return;
        if (document.classId == classes::sceneRoots) {
            rankObjects(body["m_Roots"]);
        } else if (document.classId == classes::gameObject) {
            std::int64_t rank = -static_cast<std::int64_t>(body["m_Component"].children.size());
            for (const Yaml& item : body["m_Component"].children) {
                if (Part* component = item.children.empty() ? nullptr : own(item.children[0].text))
                    component->rank = rank++;
            }
        } else if (document.classId == classes::prefabInstance) {
            if (Part* instance = own(std::to_string(document.fileId)))
                instance->owner = m_built.objectAt(body["m_Modification"]["m_TransformParent"].text);
        } else if (Part* object = document.isTransform() ? own(body["m_GameObject"].text) : nullptr) {
            object->owner = m_built.objectAt(body["m_Father"].text);
            if (body.find("m_RootOrder") && object->owner.empty())
                object->rank = body["m_RootOrder"].integer();
            rankObjects(body["m_Children"]);
        }
    }

    Hierarchies& m_all;
    std::vector<Document> m_documents;
    Hierarchy m_built;
    /// Where nothing gives an order, the file's counts, after all that has one.
    std::int64_t m_nextRank = std::int64_t{1} << 32U;
    /// For instances of models: the inner id of the top object, and the parts that were made up for inner ids.
    std::map<FileId, FileId> m_hiddenRoots;
    std::map<std::pair<FileId, FileId>, Id> m_assumed;
};

Hierarchy* Hierarchies::of(UnityFile& file)
{
    if (!file.isRead || (!file.isScene() && !file.isPrefab()))
        return nullptr;
    const auto [place, isNew] = m_built.try_emplace(&file);
    std::optional<Hierarchy>& built = place->second;
    if (!isNew)
        return built ? &*built : nullptr;
    ++m_nesting;
    Hierarchy linked = Linking(*this, file).run();
    --m_nesting;
    for (auto& [id, part] : linked.parts) {
        if (!file.isPrefab() || !part.isObject || !part.owner.empty())
            continue;
        part.owner = linked.root;
        if (linked.root.empty())
            linked.root = id;
    }
    if (file.isPrefab() && linked.root.empty()) {
        m_report.note(Topic::Unreadable, file.path + ": It has no top object.");
        return nullptr;
    }
    return m_finished.emplace_back(&built.emplace(std::move(linked)));
}

Hierarchy* Hierarchies::prefabFor(const Yaml& source, const UnityFile& user)
{
    UnityFile* file = m_inventory.find(source.text);
    if (file && !file->isPrefab()) {
        m_report.note(Topic::Model, file->path);
        return nullptr;
    }
    if (!file || !file->isRead) {
        m_report.note(Topic::PrefabAbsent, fmt::format("{} in {}", file ? file->path : source.text, user.path));
        return nullptr;
    }
    Hierarchy* prefab = m_nesting < deepestPrefabs ? of(*file) : nullptr;
    const std::size_t added = prefab && user.isPrefab() ? prefab->paths.size() : 0;
    if (!prefab || prefab->depth >= deepestPrefabs || m_innerPaths + added > mostInnerPaths) {
        m_report.note(Topic::PrefabTooLarge, fmt::format("{} in {}", file->path, user.path));
        return nullptr;
    }
    m_innerPaths += added;
    return prefab;
}

} // namespace cuewire::unity
