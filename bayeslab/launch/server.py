"""What the JupyterLab server and the lecture view's server have in common."""

from typing import Any

from ipykernel.kernelspec import RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class ThisPython(KernelSpecManager):
    """Makes the `python3` kernel the interpreter that bayeslab is installed in, whatever is registered."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name.lower() == "python3":
            return self.kernel_spec_class(resource_dir=RESOURCES, **get_kernel_dict())
        return super().get_kernel_spec(kernel_name)


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends small messages at once. Nagle's algorithm would cap every widget near 20 updates a second."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
