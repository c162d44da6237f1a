#include "components.hpp"

namespace horde {

Schema game_schema() {
    Schema schema;
    describe_effects(schema);
    schema.component<Hero>("Hero")
        .field("speed", &Hero::speed)
        .field("health", &Hero::health)
        .field("most_health", &Hero::most_health)
        .field("safe_seconds", &Hero::safe_seconds)
        .field("bolt_seconds", &Hero::bolt_seconds)
        .field("bell_seconds", &Hero::bell_seconds);
    schema.component<Enemy>("Enemy")
        .field("speed", &Enemy::speed)
        .field("health", &Enemy::health)
        .field("bite", &Enemy::bite)
        .field("experience", &Enemy::experience)
        .field("weight", &Enemy::weight)
        .field("knockback", &Enemy::knockback);
    schema.component<Bolt>("Bolt").field("velocity", &Bolt::velocity).field("hits_left", &Bolt::hits_left);
    schema.component<Pickup>("Pickup")
        .field("experience", &Pickup::experience)
        .field("health", &Pickup::health)
        .field("speed", &Pickup::speed);
    schema.component<Wisp>("Wisp");
    schema.component<Start>("Start");
    schema.component<Grave>("Grave");
    schema.component<Brazier>("Brazier");
    schema.component<DamageNumber>("DamageNumber");
    schema.resource<Night>("Night")
        .field("name", &Night::name)
        .field("map", &Night::map)
        .field("hero", &Night::hero)
        .field("random", &Night::random)
        .field("seconds", &Night::seconds)
        .field("level", &Night::level)
        .field("experience", &Night::experience)
        .field("banished", &Night::banished)
        .field("ranks", &Night::ranks);
    return schema;
}

}  // namespace horde
