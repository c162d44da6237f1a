#include <memory>
#include <string>

#include <kitloft/assets.hpp>
#include <kitloft/ecs.hpp>

int main() {
    const auto files = std::make_shared<kitloft::MemorySource>();
    files->write("name.txt", "Ada");
    kitloft::Assets assets;
    assets.mount(std::shared_ptr<kitloft::Source>{files});
    assets.add_loader<std::string>(
        [](kitloft::LoadContext& in) -> kitloft::Result<std::string> { return std::string{in.text()}; });

    kitloft::World world;
    const kitloft::Entity hero = world.spawn(assets.load_now<std::string>("name.txt"));
    return *world.get<kitloft::Handle<std::string>>(hero) == "Ada" ? 0 : 1;
}
