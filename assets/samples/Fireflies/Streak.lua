-- Catches in quick succession are worth more and more.
local Streak = component("Streak")

property("seconds", "float", 2.5)
property("length", "int", 0)
property("timeLeft", "float", 0)
output("grew", "int")
method("add", "place: vector2")
method("drop")

function Streak:add(place)
    self.length = self.length + 1
    self.timeLeft = self.seconds
    self:signal("grew", self.length)
    world.raise("scored", { points = self.length, place = place })
end

function Streak:drop()
    self.length = 0
    self.timeLeft = 0
end

function Streak:onUpdate(seconds)
    self.timeLeft = self.timeLeft - seconds
    if self.timeLeft <= 0 then
        self:drop()
    end
end
