#pragma once

#include "cuewire/runtime/Inspection.h"

namespace cuewire {

/// Collects records and hands them on in batches, reusing its buffers.
class Recorder {
public:
    /// Without a sink, logs and errors go to standard error.
    Recorder(TraceSink sink, bool tracing);

    /// Off, only logs and errors are recorded.
    bool isTracing() const { return m_tracing; }
    void setTracing(bool tracing);
    /// It gets every record, while the sink goes on getting only what it asked for.
    void setWatcher(TraceSink watcher);

    /// What the next record is caused by.
    Seq cause = 0;
    std::uint32_t frame = 0;
    Seq nextSeq() const { return m_batch.firstSeq + m_batch.records.size(); }

    Seq add(Record::Kind kind, std::uint32_t instance, std::uint32_t row, std::uint8_t detail = 0)
    {
        while (isFull()) [[unlikely]]
            makeRoom();
        Record& record = append(instance, row, cause);
        record.kind = kind;
        record.detail = detail;
        record.firstValue = nextRow(m_batch.values);
        return nextSeq() - 1;
    }
    /// With its one argument, if it has one. Neighbours in one delivery share a copy of that, so it must not change.
    Seq addInvoke(std::uint32_t instance, std::uint32_t row, const Value* argument, Seq by)
    {
        while (isFull() || (argument != m_shared && argument)) [[unlikely]]
            isFull() ? makeRoom() : share(*argument);
        const Seq seq = nextSeq();
        Record& record = append(instance, row, by);
        record.kind = Record::Kind::Invoke;
        record.valueCount = argument ? 1 : 0;
        record.firstValue = m_sharedPlace;
        return seq;
    }
    /// For a listener in code. The payload may be null.
    Seq addCall(std::uint32_t slot, const std::string& name, const Value* payload);
    /// To the record just added.
    template <class Content>
    void attach(Content&& content)
    {
        m_batch.values.emplace_back(std::forward<Content>(content));
        ++m_batch.records.back().valueCount;
    }
    /// The same, and the invokes that follow can share it.
    void attachShared(const Value& value)
    {
        share(value);
        ++m_batch.records.back().valueCount;
    }

    void skip(SkipReason reason, std::uint32_t instance, std::uint32_t row);
    void log(ObjectRef object, std::string text);
    void error(Code code, std::string message, std::uint32_t instance = 0, std::uint32_t link = noRow);
    void error(const Problem& problem);
    /// Records the exception being handled.
    void caught(std::string_view place, std::uint32_t instance = 0, std::uint32_t link = noRow);
    std::size_t errorCount() const { return m_errors; }

    void announce(ChannelInfo channel);
    /// All that have been announced.
    const std::vector<ChannelInfo>& channels() const { return m_channels; }
    void announce(WiringPtr instance);
    void announceGone(std::uint32_t instance) { m_batch.goneInstances.push_back(instance); }
    void flush();

private:
    static constexpr std::size_t recordsPerBatch = 1024;

    bool isFull() const { return m_batch.records.size() == m_batch.records.capacity(); }
    void makeRoom();
    Record& append(std::uint32_t instance, std::uint32_t row, Seq by)
    {
        Record& record = m_batch.records.emplace_back();
        record.instance = instance;
        record.row = row;
        record.frame = frame;
        record.cause = by;
        return record;
    }
    void share(const Value& value);
    void flushUnlessTracing();
    void sinkMessages();

    TraceSink m_sink;
    TraceBatch m_batch;
    /// The value last copied for sharing, and the copy's place in the batch.
    const Value* m_shared = nullptr;
    std::uint32_t m_sharedPlace = 0;
    bool m_tracing;
    bool m_sinkTraces;
    TraceSink m_watcher;
    std::vector<ChannelInfo> m_channels;
    std::size_t m_errors = 0;
};

/// Makes a record the cause of all that is recorded in a scope.
class CauseScope {
public:
    CauseScope(Recorder& recorder, Seq cause) : m_recorder(recorder), m_outer(std::exchange(recorder.cause, cause)) {}
    CauseScope(const CauseScope&) = delete;
    CauseScope& operator=(const CauseScope&) = delete;
    ~CauseScope() { m_recorder.cause = m_outer; }

private:
    Recorder& m_recorder;
    Seq m_outer;
};

} // namespace cuewire
