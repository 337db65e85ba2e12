local Armour = component('Armour', { note = 'Takes hits.' })
property('left', 'int', 10, { minimum = 0 })
hears('hurtBy', 'hurt', 'int')
raises('onBroken')
output('changed', 'int')
method('mend', 'amount: int, why: string')

function Armour:onStart()
    print('armour', self.left, world.get('health'))
end

function Armour:hurt(amount)
    self.left = math.max(self.left - amount, 0)
    self:signal('changed', self.left)
    if self.left == 0 then self:raise('onBroken') end
end

function Armour:mend(amount, why)
    self.left = self.left + amount
    print(why)
end
