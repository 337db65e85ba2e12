#pragma once

#include "cuewire/schema/Entry.h"

#include <initializer_list>

namespace cuewire {

/// The standard layout: a line for each link and for each other key, so that one edit is a small diff.
std::string writeAsset(const Entry& root);

/// On one line.
std::string writeData(const Data& data);

/// One line of a report for other programs, with its keys in the order given.
class JsonLine {
public:
    JsonLine& add(std::string_view key, const Data& value);
    std::string text() const { return m_text + '}'; }

private:
    std::string m_text = "{";
};

} // namespace cuewire
