#pragma once

#include "cuewire/format/JsonParser.h"

namespace cuewire {

/// Gathers one JSON value of any shape.
class DataBuilder final : public JsonSink {
public:
    void scalar(Data&& value) override;
    void key(std::string_view name, std::uint32_t line) override;
    void open(bool isMap, std::uint32_t line) override;
    void close() override;

    bool isOpen() const { return !m_open.empty(); }
    Data take() { return std::move(m_finished); }

private:
    struct Container {
        bool isMap = false;
        std::uint32_t line = 0;
        Data::List items = {};
        Data::Map members = {};
    };
    std::vector<Container> m_open;
    Data m_finished;
};

Problem repeatedKey(std::string_view name, std::uint32_t line);

} // namespace cuewire
