#pragma once

#include "cuewire/project/Project.h"
#include "editor/views/LinkCells.h"

namespace cuewire::editor {

struct LinkQuery {
    enum class Show : std::uint8_t { All, Broken, NeverRaised, NeverHeard, NotInvoked, Invoked, Off };
    Show show = Show::All;
    QStringList words = {};
    /// With none, links stand as in their files.
    std::optional<LinkColumn> sortedBy = {};
    bool ascending = true;
};

/// The links that answer a query, in its order. After an edit it reads only the files that were compiled again.
class LinkList {
public:
    struct Link {
        const Wiring* wiring;
        std::uint32_t row;
    };

    explicit LinkList(const Tally& tally) : m_tally(tally) {}
    /// Only a project can tell what is never raised or heard.
    const Project* project = nullptr;

    const LinkQuery& query() const { return m_query; }
    /// The list is empty until the next update.
    void setQuery(LinkQuery query);
    /// Gives whether any link has come, gone or moved.
    bool update(const std::vector<WiringPtr>& wirings, bool countsChanged);

    std::size_t size() const { return m_places.size(); }
    /// With those that the query leaves out.
    std::size_t total() const { return m_total; }
    Link at(std::size_t index) const;
    std::optional<std::size_t> indexOf(const Address& link) const;

private:
    /// One file's part of the list.
    struct Sheet {
        WiringPtr wiring;
        /// Those that answer the query.
        std::vector<std::uint32_t> rows;
        /// By row, and empty until they are needed. They outlast a query, for the next one that needs the same.
        std::vector<std::string> sortKeys;
        std::vector<std::string> searchedTexts;
        std::size_t order = 0;
        bool isRead = false;
        bool isPlaced = false;
        bool isPresent = false;
        bool wasInRun = false;
    };
    struct Place {
        const Sheet* sheet;
        std::uint32_t row;
    };

    bool isBefore(const Place& a, const Place& b) const;
    bool isWanted(const Wiring& wiring, std::uint32_t row);
    bool isFound(Sheet& sheet, std::uint32_t row) const;
    std::string sortKeyFor(const Wiring& wiring, std::uint32_t row) const;
    bool isLonely(const Asset& event);
    bool hasLonelinessChanged(const Wiring& wiring) const;
    bool mustReadAll(const std::vector<WiringPtr>& wirings);
    void read(Sheet& sheet, const WiringPtr& wiring);
    void placeSheets();

    const Tally& m_tally;
    LinkQuery m_query;
    std::vector<std::string> m_foldedWords;
    /// By path.
    std::map<std::string, Sheet, std::less<>> m_sheets;
    std::vector<Place> m_places;
    std::size_t m_total = 0;
    /// The answers so far, for a query that asks which events nothing raises or nothing hears.
    std::map<Id, bool, std::less<>> m_lonely;
};

} // namespace cuewire::editor
