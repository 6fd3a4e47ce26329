"""Changes one constant of a Shader Graph, to show that a comparison notices."""
import json
from typing import Any


def read_objects(text: str) -> list[Any]:
    objects = []
    while text := text.lstrip():
        found, end = json.JSONDecoder().raw_decode(text)
        objects.append(found)
        text = text[end:]
    return objects


def alter(value: Any) -> Any:
    return {key: alter(each) for key, each in value.items()} if isinstance(value, dict) else value * 0.7 + 0.4


def is_constant(node: Any, slot: Any) -> bool:
    """Not the spare inputs of Combine, which nothing reads."""
    is_number = ".Vector" in slot["m_Type"] or ".Dynamic" in slot["m_Type"]
    return is_number and not slot["m_SlotType"] and not node["m_Type"].endswith(".CombineNode")


def alter_a_constant(text: str) -> tuple[str, str] | None:
    """The new text and the port that changed: of the unconnected numbers, the one nearest to the base colour,
    or else to another block. None if the blocks read no node that has one."""
    objects = read_objects(text)
    by_id = {each["m_ObjectId"]: each for each in objects}
    sources = {(edge["m_InputSlot"]["m_Node"]["m_Id"], edge["m_InputSlot"]["m_SlotId"]):
               edge["m_OutputSlot"]["m_Node"]["m_Id"] for edge in objects[0]["m_Edges"]}
    blocks = [each for each in objects if each["m_Type"].endswith(".BlockNode")]
    for block in sorted(blocks, key=lambda each: not each["m_Name"].endswith("BaseColor")):
        nodes = [block]
        for node in nodes:
            for slot in (by_id[link["m_Id"]] for link in node["m_Slots"]):
                if source := sources.get((node["m_ObjectId"], slot["m_Id"])):
                    nodes += [by_id[source]] if by_id[source] not in nodes else []
                elif node is not block and is_constant(node, slot):
                    slot["m_Value"] = alter(slot["m_Value"])
                    return "\n".join(map(json.dumps, objects)), f"{node['m_Name']}.{slot['m_DisplayName']}"
    return None
