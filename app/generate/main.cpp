#include "../cli/Generate.h"

int main(int argc, char** argv)
{
    using namespace cuewire::cli;
    if (argc != 3 && argc != 4) {
        complain("usage: cuewire-generator PROJECT HEADER [NAMESPACE]");
        return WrongCall;
    }
    GenerateRequest request{.header = argv[2]};
    if (argc == 4)
        request.inNamespace = argv[3];
    try {
        return generate(argv[1], request);
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return HasErrors;
}
