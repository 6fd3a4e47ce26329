// The integer hash of the noise nodes.
#pragma once

void Hash_Tchou_2_2_float(float2 cell, out float2 hash)
{
    uint salted = uint(int(round(cell.y))) ^ 1103515245u;
    uint mixed = (uint(int(round(cell.x))) + salted) * salted;
    mixed = (mixed ^ mixed >> 5) * 0x27d4eb2du;
    hash = float2(mixed >> 8, (salted ^ mixed << 3) >> 8) / 16777215.0;
}

void Hash_Tchou_2_1_float(float2 cell, out float hash)
{
    float2 both;
    Hash_Tchou_2_2_float(cell, both);
    hash = both.x;
}
