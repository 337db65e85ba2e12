#pragma once

#include "RandomScene.h"

#include <list>

namespace cuewire::test::naive {

/// The delivery rules, done as they are worded and with no thought of speed. It shares no code with the runtime.
class NaiveWorld {
public:
    struct Raise {
        int event = 0;
        int value = 0;
        /// None for a broadcast.
        int to = none;
        bool withChildren = false;
    };

    explicit NaiveWorld(Scene scene);

    void raise(const Raise& raise);
    void step();

    /// The scene loops, and nothing more was delivered. The runtime's limits are not modelled.
    bool gaveUp() const { return m_deliveries > mostDeliveries; }
    bool exists(int object) const { return !m_states[object].destroyed; }
    bool isActive(int object) const;

    /// The links' ids, each followed by a space.
    std::string invoked;
    /// "OBJECT:VALUE ", for each note.
    std::string notes;
    int variableValue = 0;

private:
    static constexpr int mostDeliveries = 1000;

    struct State {
        bool destroyed = false;
        bool wiringEnabled = true;
        bool wasActive = false;
        int life = 0;
        int lastNote = 0;
    };
    struct Open {
        /// The listeners yet to be called that have been live all along.
        std::list<int> due;
        std::list<Raise> waiting;
    };
    struct Queued {
        Raise raise;
        int frame = 0;
        int life = none;
    };

    bool isInside(int object, int ancestor) const;
    bool isLive(int listener) const;
    bool isAddressed(const Hearer& hearer, const Raise& raise) const;
    void appendInHierarchyOrder(int parent, std::list<int>& listeners) const;
    std::list<int> audienceOf(const Raise& raise) const;
    void noticeChanges();

    std::optional<int> read(const Number& number, int heard) const;
    bool holds(const AnyLess& condition, int heard) const;
    void takeTurn(int listener, int heard);
    void run(const Response& link, int ownObject, int heard);
    void act(const Response& link, int ownObject, int number);
    void send(const Response& link, int ownObject, int number);

    Scene m_scene;
    std::vector<State> m_states;
    std::vector<bool> m_spent;
    std::map<int, Open> m_open;
    std::list<Queued> m_queue;
    int m_frame = 0;
    int m_deliveries = 0;
};

} // namespace cuewire::test::naive
