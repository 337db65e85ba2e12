#pragma once

#include "support/MemoryProject.h"

namespace cuewire::test {

/// Two guards that run one machine. Run has its own use for Stop, and the alarm reaches only Ada.
inline Files guardFiles()
{
    return {
        {"cuewire.json", "{'format': 1, 'name': 'Game', 'startScene': 'main'}"},
        {"Stop.event.json", "{'format': 1, 'id': 'stop', 'type': 'GameEvent'}"},
        {"Alarm.event.json", "{'format': 1, 'id': 'alarm', 'type': 'GameEvent'}"},
        {"Shout.event.json", "{'format': 1, 'id': 'shout', 'type': 'GameEvent'}"},
        {"Spare.machine.json", "{'format': 1, 'id': 'spare', 'states': [{'id': 'only', 'name': 'Only'}]}"},
        {"Guard.machine.json", R"({'format': 1, 'id': 'guard', 'initial': 'move',
            'slots': [{'id': 'steps', 'name': 'Steps', 'type': 'Counter'}],
            'variables': [{'id': 'fear', 'name': 'Fear', 'type': 'int', 'initial': 1}],
            'outputs': [{'id': 'tired', 'name': 'Tired'}],
            'states': [
              {'id': 'move', 'name': 'Move', 'initial': 'walk', 'transitions': [{'id': 'halt', 'event': 'stop', 'target': 'idle',
                'responses': [{'id': 'rest', 'target': 'steps', 'method': 'reset'}]}]},
              {'id': 'walk', 'name': 'Walk', 'parent': 'move', 'transitions': [{'id': 'hurry', 'event': 'alarm', 'target': 'run'}]},
              {'id': 'run', 'name': 'Run', 'parent': 'move',
                'onEnter': [{'id': 'count', 'target': 'steps', 'method': 'add', 'args': [{'from': 'property', 'target': 'fear', 'name': 'value'}]},
                            {'id': 'cry', 'raise': 'shout'}],
                'transitions': [{'id': 'slow', 'event': 'stop', 'target': 'walk', 'responses': [{'id': 'pant', 'fire': 'tired'}]}]},
              {'id': 'idle', 'name': 'Idle'}]})"},
        {"Main.scene.json", R"({'format': 1, 'id': 'main', 'objects': [
            {'id': 'ada', 'name': 'Ada', 'components': [{'id': 'ada-steps', 'type': 'Counter'},
              {'id': 'ada-brain', 'type': 'StateMachine', 'properties': {'machine': 'guard', 'fear': 5}, 'bindings': {'steps': 'ada-steps'}}]},
            {'id': 'bo', 'name': 'Bo', 'components': [{'id': 'bo-steps', 'type': 'Counter'},
              {'id': 'bo-brain', 'type': 'StateMachine', 'properties': {'machine': 'guard'}, 'bindings': {'steps': 'bo-steps'}}]},
            {'id': 'cook', 'name': 'Cook', 'components': [{'id': 'cook-steps', 'type': 'Counter'}]},
            {'id': 'bell', 'name': 'Bell', 'components': [
              {'id': 'button', 'type': 'Button', 'outputs': {'clicked': [{'id': 'ring', 'raise': 'alarm', 'to': {'object': 'ada'}}]}}]}]})"},
    };
}

} // namespace cuewire::test
