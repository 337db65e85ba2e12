#pragma once

#include "Game.h"

#include <QObject>

namespace cuewire::bench {

class QtSender : public QObject {
    Q_OBJECT

Q_SIGNALS:
    void hit(std::int64_t value);
};

struct QtGauge : QObject {
    Gauge gauge;

    template <auto Method>
    void hear(std::int64_t value)
    {
        (gauge.*Method)(value);
    }
};

struct QtPeer {
    QtSender sender;
    std::vector<QtGauge> gauges;

    explicit QtPeer(int count) : gauges(count) {}

    template <auto Method>
    QMetaObject::Connection connect(std::size_t gauge)
    {
        return QObject::connect(&sender, &QtSender::hit, &gauges[gauge], &QtGauge::hear<Method>);
    }
};

} // namespace cuewire::bench
